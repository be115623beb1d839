"""Fetch an embedding model into the cache, and open it from there or from a folder."""

import json
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

# No telemetry: both libraries read this when they are first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
"""In order of preference: the quantized one is over twice as fast."""
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
_MAX_TOKENS = 256
_PROBE_SECONDS = 5


class Model:
    """A sentence encoder in ONNX. One call uses one core, and any number of threads may call at once."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._tokenizer.no_padding()
        pooling = json.loads((folder / _POOLING).read_bytes()) if (folder / _POOLING).exists() else {}
        self._takes_first_token = bool(pooling.get("pooling_mode_cls_token"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        network = _preferred([name for name in _NETWORKS if (folder / name).exists()])
        self._session = onnxruntime.InferenceSession(folder / network, options, ["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        encoded = [self._tokenizer.encode(text).ids for text in texts]
        ids = np.zeros((len(texts), max(map(len, encoded))), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(encoded):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {one.name: inputs[one.name] for one in self._session.get_inputs()})[0]
        # A cosine ignores length, so the sum serves as the mean.
        pooled = states[:, 0] if self._takes_first_token else np.einsum("btd,bt->bd", states, mask.astype(np.float32))
        return np.asarray(pooled, np.float32)


def open_model(name: str, cache: Path) -> Model:
    """Never uses the network."""
    if Path(name).is_absolute():
        return _opened(Path(name))
    from huggingface_hub import hf_hub_download

    return _opened(Path(hf_hub_download(name, _TOKENIZER, cache_dir=cache, local_files_only=True)).parent)


_opened = lru_cache(maxsize=1)(Model)
"""A process that opens one store after another loads the model once."""


def download_model(name: str, cache: Path) -> None:
    """One quiet attempt."""
    if Path(name).is_absolute():
        return
    import huggingface_hub
    from huggingface_hub.utils.tqdm import disable_progress_bars

    # The download itself would wait for a silent hub.
    files = [file.rfilename for file in huggingface_hub.model_info(name, timeout=_PROBE_SECONDS).siblings or ()]
    disable_progress_bars()
    huggingface_hub.snapshot_download(name, allow_patterns=[_TOKENIZER, _POOLING, _preferred(files)], cache_dir=cache)


def _preferred(files: Sequence[str]) -> str:
    for network in _NETWORKS:
        if network in files:
            return network
    raise LookupError(f"it has none of {', '.join(_NETWORKS)}: set MEM_EMBEDDING_MODEL to a model in ONNX, or to none")
