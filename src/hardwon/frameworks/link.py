"""An agent's way to its memory, for all its conversations."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hardwon.advising import trials
from hardwon.client import Memory
from hardwon.frameworks.asking import Answer, Asker, logger
from hardwon.frameworks.outbox import Outbox
from hardwon.guards import Terms
from hardwon.model.guards import GuardFilter
from hardwon.model.problems import HardwonError, InvalidInputError
from hardwon.settings import Settings

_FRESH_SECONDS = 30
_LEARNING_SECONDS = 120


class Link:
    def __init__(self, memory: Memory | None, project: str | None, *, lessons: bool, timeout: float) -> None:
        if not (memory is None or isinstance(memory, Memory)):
            raise InvalidInputError("memory: give a `hardwon.Memory`, or leave it out. Name a project with `project=`")
        if not 0 < timeout <= 60:
            raise InvalidInputError("timeout: give a number of seconds, up to 60")
        # As for the hooks, an agent that names no project is not told of every project.
        named = project or (memory.project if memory else Settings.read().project) or "default"
        self.project = GuardFilter.parse({"project": named}).project
        self.asker = Asker(memory, timeout)
        self.outbox = Outbox(self.asker, self.project, lessons=lessons)
        self.guards: list[tuple[str, str, Terms]] = []
        """With their notes' ids and texts, as last read. They go on holding during an outage."""
        self._guards_read_at: float | None = None
        self._judges: list[threading.Thread] = []

    def ask(self, question: str, **fields: object) -> Any:
        """It blocks, so it is for a question's own thread."""
        return getattr(self.asker.memory(), question)(**fields).model_dump(mode="json")

    def read_guards(self, memory: Memory) -> None:
        notes = memory.guards(project=self.project, proposed=False).guards
        self.guards = [(note.id, note.content, note.guard.terms) for note in notes]
        self._guards_read_at = time.monotonic()

    def with_guards(self, tell: Callable[[], str]) -> Answer:
        """Only the first reading is waited for."""
        if self._guards_read_at is None:
            return self.asker.ask(self.read_guards, lambda _: tell())
        if time.monotonic() > self._guards_read_at + _FRESH_SECONDS:
            self._guards_read_at = time.monotonic()
            self.asker.ask(self.read_guards, str)
        return Answer(tell)

    def judge_later(self, run_id: str, open_trials: list[trials.Trial]) -> None:
        """Those that are decided leave the list."""
        judge = threading.Thread(target=self._judge, args=(run_id, open_trials), name="hardwon-trials", daemon=True)
        judge.start()
        self._judges = [*(one for one in self._judges if one.is_alive()), judge]

    def flush(self, timeout: float) -> bool:
        done = threading.Event()

        def wait() -> None:
            with suppress(HardwonError, TimeoutError):
                self.outbox.until_learned(timeout)
                for judge in self._judges:
                    judge.join(timeout)
                done.set()

        (waiting := threading.Thread(target=wait, name="hardwon-flush", daemon=True)).start()
        waiting.join(timeout)
        return done.is_set()

    def _judge(self, run_id: str, open_trials: list[trials.Trial]) -> None:
        """Learning counts most outcomes, so it comes first."""
        try:
            self.outbox.until_learned(_LEARNING_SECONDS)
            for trial in open_trials[:]:
                if trials.judge(self.asker.memory(), trial, run_id)[1]:
                    with suppress(ValueError):  # the next turn's judge was quicker
                        open_trials.remove(trial)
        except (HardwonError, TimeoutError) as error:
            logger.warning("A fix's outcome was not counted: %s", str(error) or "the memory did not answer")
