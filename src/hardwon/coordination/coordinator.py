"""One object for an orchestrator: the knowledge, the shared cache, and a task's context."""

import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any, Self

from hardwon.checkouts.folders import checkout_for
from hardwon.client import Memory
from hardwon.coordination.cache import MemoryCacheManager
from hardwon.coordination.knowledge import CKS
from hardwon.model.briefs import Brief


class MemoryCoordinator:
    """The store is opened when it is first needed, so an agent that only uses the cache opens none."""

    def __init__(
        self,
        memory: Memory | None = None,
        *,
        project: str | None = None,
        checkout: str | os.PathLike[str] | None = None,
    ) -> None:
        """A context is held against `checkout`, or else against the current folder if that is the project's."""
        self._checkout = checkout
        self.cache = MemoryCacheManager()
        self._memory, self._project = memory, project
        self._cks: CKS | None = None
        self._opening = threading.Lock()

    @property
    def cks(self) -> CKS:
        with self._opening:
            self._cks = self._cks or CKS(self._memory, project=self._project)
            return self._cks

    def get_context(self, task_description: str, *, max_tokens: int = 2000) -> dict[str, Any]:
        """The task's brief: `text`, and lists such as `corrections`, `procedures`, `fixes` and `earlier_work`."""
        memory = self.cks.memory
        checkout = self._checkout or checkout_for(self._project or memory.project)
        return memory.brief(
            task_description, project=self._project, max_tokens=max_tokens, checkout=checkout
        ).model_dump()

    def cache_get(self, key: str, default: Any = None) -> Any:
        return self.cache.get(key, default)

    def cache_set(self, key: str, value: Any, ttl: float | None = None) -> None:
        self.cache.set(key, value, ttl)

    def close(self) -> None:
        if self._cks:
            self._cks.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def format_memories(context: Brief | Mapping[str, Any] | Sequence[Mapping[str, Any]]) -> str:
    """A context, or the notes that a search found, as text for a prompt. It is `""` when there is nothing to say."""
    from hardwon.learn.recalled import INDENT, MARK  # `learn` is slow to load

    groups: dict[str, Any] = {"notes": list(context)} if isinstance(context, Sequence) else dict(context)
    if text := groups.get("text"):
        return str(text)
    lines = []
    entries = (entry for group in groups.values() if isinstance(group, list) for entry in map(dict, group))
    for entry in (entry for entry in entries if "title" in entry):  # the rest are guesses that `text` leaves out
        lines += [f"- {' '.join(entry['title'].split())}", *(INDENT + line for line in entry["content"].splitlines())]
    # Marked and indented as all advice is, so that it teaches nothing when it comes back in a transcript.
    return f"\n{INDENT}".join([f"{MARK} From earlier work:", *lines]) if lines else ""
