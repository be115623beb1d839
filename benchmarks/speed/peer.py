"""Measure mem0, in an environment that has `mem0ai` and `fastembed`: python peer.py LOCOMO RECORDS."""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from corpus import TURNS_A_RUN, Corpus

MODEL = "Xenova/all-MiniLM-L6-v2"


def measure(corpus: Corpus, records: int, folder: str) -> dict[str, float]:
    os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": folder}
    os.environ |= {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType
    from mem0 import Memory

    TextEmbedding.add_custom_model(
        MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), 384, model_file="onnx/model_quantized.onnx"
    )
    memory = Memory.from_config(
        {
            "embedder": {"provider": "fastembed", "config": {"model": MODEL, "embedding_dims": 384}},
            "vector_store": {
                "provider": "qdrant",
                "config": {"path": f"{folder}/db", "embedding_model_dims": 384},
            },
            "llm": {"provider": "openai", "config": {"api_key": "unused", "openai_base_url": "http://127.0.0.1:9"}},
        }
    )

    def add(start: int, stop: int) -> None:
        for first in range(start, stop, TURNS_A_RUN):
            turns = [{"role": "user", "content": turn} for turn in corpus.turns(first, first + TURNS_A_RUN)]
            memory.add(turns, user_id="benchmark", infer=False)

    add(0, TURNS_A_RUN)
    started = time.perf_counter()
    add(TURNS_A_RUN, records)
    rate = (records - TURNS_A_RUN) / (time.perf_counter() - started)
    times = []
    for question in corpus.questions[:50]:
        started = time.perf_counter()
        assert memory.search(question, filters={"user_id": "benchmark"}, top_k=10)["results"]
        times.append(1000 * (time.perf_counter() - started))
    return {"turns_a_second": rate, "search_ms": statistics.median(times)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(Corpus(Path(sys.argv[1])), int(sys.argv[2]), scratch)))
