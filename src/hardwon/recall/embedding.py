"""Turn texts into vectors, with a model that may be slow to come or may never come."""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from hardwon.model.status import ModelStatus
from hardwon.redaction import redact
from hardwon.settings import Settings

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from hardwon.recall.model_files import Model

logger = logging.getLogger(__name__)

_BATCH_LENGTH = 1500
"""Characters in a batch, padding included. Small batches keep memory low and leave room for questions."""
_THREADS = min(os.cpu_count() or 1, 8)
_BATCH_SIZE = 32
_PATIENCE_SECONDS = 60
"""How long jobs wait, in all, for the first download."""
_RETRY_SECONDS = 60
_FAULT_LENGTH = 300


class Embedder:
    """Loads its model on first use, and never raises for the model's faults. A vector is one int8 a dimension."""

    def __init__(self, settings: Settings) -> None:
        self.name = settings.embedding_model
        self._cache = settings.model_cache
        self._is_off = self.name.lower() == "none"
        self._model: Model | None = None
        self._fault: str | None = None
        self._lock = threading.Lock()
        self._download: threading.Thread | None = None
        self._is_downloaded = False
        self._patient_until: float | None = None
        self._retry_at = 0.0

    def warm(self) -> bool:
        """Load the model, and tell whether it is ready. Only the first download is waited for."""
        if self._ready_model() is None and self._download and self._patient_until:
            self._download.join(max(0, self._patient_until - time.monotonic()))
        return self._ready_model() is not None

    def embed_query(self, query: str) -> bytes | None:
        """Waits for neither a download nor a batch: the model runs on several threads at once."""
        model = self._ready_model()
        made = self._run(model, [query]) if model else []
        return made[0] if made else None

    def embed(self, texts: Iterable[str]) -> dict[str, bytes]:
        """Each distinct text's vector, but for those in a batch that failed."""
        batches = list(_batches(sorted(dict.fromkeys(texts), key=len, reverse=True)))
        if not batches or not self.warm() or not self._model:
            return {}
        with ThreadPoolExecutor(_THREADS, "hardwon-embed", initializer=_give_way) as threads:
            run = partial(self._run, self._model)
            try:
                made = threads.map(run, batches)
            except RuntimeError:  # a program that is ending starts no thread
                made = map(run, batches)
            return {
                text: vector for both in zip(batches, made, strict=True) for text, vector in zip(*both, strict=False)
            }

    def status(self, backlog: int) -> ModelStatus:
        if self._is_off:
            detail = "MEM_EMBEDDING_MODEL is none, so search goes by words alone"
            return ModelStatus(name=self.name, state="off", detail=detail, backlog=backlog)
        if self._model:
            return ModelStatus(name=self.name, state="ready", detail=self._fault if backlog else None, backlog=backlog)
        if self._fault:
            return ModelStatus(name=self.name, state="unavailable", detail=self._fault, backlog=backlog)
        detail = "it is being downloaded" if self._is_downloading() else "it loads on first use"
        return ModelStatus(name=self.name, state="not_loaded", detail=detail, backlog=backlog)

    def _run(self, model: "Model", texts: Sequence[str]) -> list[bytes]:
        try:
            return _quantized(model.embed(texts))
        except Exception as error:
            self._report("failed on some texts", error)
            return []

    def _ready_model(self) -> "Model | None":
        if self._model is None and not self._is_off:
            with self._lock:
                if self._model is None and not self._is_downloading() and time.monotonic() >= self._retry_at:
                    self._load()
        return self._model

    def _load(self) -> None:
        try:
            from hardwon.recall.model_files import open_model  # slow, and many commands never need it

            self._model, self._fault = open_model(self.name, self._cache), None
        except Exception as error:
            if self._is_downloaded:
                self._give_up("could not be loaded", error)
            else:
                self._start_download()

    def _start_download(self) -> None:
        self._patient_until = self._patient_until or time.monotonic() + _PATIENCE_SECONDS
        self._download = threading.Thread(target=self._fetch, name="hardwon-model", daemon=True)
        self._download.start()

    def _fetch(self) -> None:
        try:
            from hardwon.recall.model_files import download_model

            download_model(self.name, self._cache)
            self._is_downloaded = True
        except Exception as error:
            self._give_up("could not be downloaded", error)

    def _is_downloading(self) -> bool:
        return self._download is not None and self._download.is_alive()

    def _give_up(self, what: str, error: Exception) -> None:
        self._report(what, error)  # first, so that whoever stops waiting finds the cause
        self._is_downloaded = False
        self._patient_until = time.monotonic()
        self._retry_at = time.monotonic() + _RETRY_SECONDS

    def _report(self, what: str, error: Exception) -> None:
        cause = " ".join(redact(str(error)).split())[:_FAULT_LENGTH] or type(error).__name__
        fault = f"the embedding model {what}: {cause}"
        if fault != self._fault:
            logger.warning("Search goes by words for now, because %s", fault)
        self._fault = fault


def _batches(longest_first: Sequence[str]) -> Iterator[list[str]]:
    start = 0
    while start < len(longest_first):
        size = min(_BATCH_SIZE, 1 + _BATCH_LENGTH // (1 + len(longest_first[start])))
        yield list(longest_first[start : start + size])
        start += size


def _give_way() -> None:
    """To the threads that answer questions. Only Linux gives a thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)


def _quantized(embeddings: "NDArray[Any]") -> list[bytes]:
    """A cosine ignores length, so each vector is stretched to fill the range."""
    scales = 127 / abs(embeddings).max(axis=1, keepdims=True).clip(min=1e-9)
    return list(map(bytes, (embeddings * scales).round().astype("int8")))
