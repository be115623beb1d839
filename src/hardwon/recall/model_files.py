"""Fetch an embedding model into the cache, and open it from there."""

import os
from pathlib import Path

# No telemetry: both libraries read this when they are first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

import huggingface_hub
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from huggingface_hub.utils.tqdm import disable_progress_bars

_MINILM = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]
_PROBE_SECONDS = 5

# fastembed lists this model in float32 only, which is under half as fast.
if all(model["model"] != _MINILM for model in TextEmbedding.list_supported_models()):
    TextEmbedding.add_custom_model(
        _MINILM,
        pooling=PoolingType.MEAN,
        normalization=True,
        sources=ModelSource(hf=_MINILM),
        dim=384,
        model_file="onnx/model_quantized.onnx",
    )


def open_model(name: str, cache: Path) -> TextEmbedding:
    """Never uses the network."""
    repository, files = _source(name)
    folder = huggingface_hub.snapshot_download(repository, allow_patterns=files, cache_dir=cache, local_files_only=True)
    return TextEmbedding(name, cache_dir=str(cache), specific_model_path=str(folder))


def download_model(name: str, cache: Path) -> None:
    """One quiet attempt. fastembed's own download sleeps between retries, logs, and hides the cause."""
    repository, files = _source(name)
    huggingface_hub.model_info(repository, timeout=_PROBE_SECONDS)  # the download itself would wait for a silent hub
    disable_progress_bars()
    huggingface_hub.snapshot_download(repository, allow_patterns=files, cache_dir=cache)


def _source(name: str) -> tuple[str, list[str]]:
    """The model's repository on the hub, and the files to take from it."""
    for model in TextEmbedding.list_supported_models():
        if model["model"].lower() == name.lower() and model["sources"]["hf"]:
            return model["sources"]["hf"], [*_TOKENIZER_FILES, model["model_file"], *model["additional_files"]]
    raise LookupError(f"no model is called {name!r}: set MEM_EMBEDDING_MODEL to one that fastembed lists, or to none")
