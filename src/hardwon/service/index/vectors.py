"""Give entities the vectors that they are owed."""

import math
import time
from collections.abc import Sequence

from hardwon.model.access import Caller
from hardwon.model.status import ModelStatus
from hardwon.recall.embedding import Embedder
from hardwon.service.access import read_scope
from hardwon.store.database import Database
from hardwon.store.joining import after_commit

_ENTITIES_AT_ONCE = 1024
_BACKLOG_BATCH = 64
_RETRY_SECONDS = 30


class Vectors:
    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database = database
        self._embedder = embedder
        self._stored = database.index.vectors
        self._set_aside: set[int] = set()
        self._retry_at = 0.0

    @after_commit
    def embed(self, pks: Sequence[int], seconds: float = math.inf) -> None:
        """Call it outside any transaction. What the model fails on, or has no time for, stays in the backlog."""
        deadline = time.monotonic() + seconds
        if pks and self._embedder.warm():
            for start in range(0, len(pks), _ENTITIES_AT_ONCE):
                if time.monotonic() < deadline:
                    self._embed(pks[start : start + _ENTITIES_AT_ONCE])

    def catch_up(self) -> bool:
        """Work on one batch of the backlog. False if there is nothing to be done now."""
        if time.monotonic() >= self._retry_at:
            self._set_aside.clear()
        with self._database.read() as connection:
            pks = self._stored.first_owed(connection, self._embedder.name, _BACKLOG_BATCH, self._set_aside)
        if not pks or not self._embedder.warm():
            return False
        # A text that the model cannot take fails its whole batch, so those are tried singly, then set aside.
        failed = [pk for pk in self._embed(pks) if self._embed([pk])]
        if failed:
            self._set_aside.update(failed)
            self._retry_at = time.monotonic() + _RETRY_SECONDS
        return len(failed) < len(pks)

    def remaining(self) -> int:
        with self._database.read() as connection:
            return self._stored.count_owed(connection, self._embedder.name, None)

    def status(self, caller: Caller) -> ModelStatus:
        with self._database.read() as connection:
            backlog = self._stored.count_owed(connection, self._embedder.name, read_scope(caller, None))
        return self._embedder.status(backlog)

    def _embed(self, pks: Sequence[int]) -> list[int]:
        """Returns those that are still without a vector."""
        with self._database.read() as connection:
            gists = self._stored.gists(connection, self._embedder.name, pks)
            made = self._stored.made_before(connection, self._embedder.name, [gist.pk for gist in gists])
        digests = {gist.text: gist.digest for gist in gists if gist.digest not in made}
        made.update((digests[text], vector) for text, vector in self._embedder.embed(digests).items())
        if done := [gist for gist in gists if gist.digest in made]:
            with self._database.write(None) as connection:
                self._stored.settle(connection, self._embedder.name, done, made)
        return [gist.pk for gist in gists if gist.digest not in made]
