"""What each event of one conversation leads to."""

import threading
import time
import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from cachetools import LRUCache

from hardwon.advising import failures, tasks, trials
from hardwon.advising.advice import MARK, Advice
from hardwon.advising.framing import framed, inert
from hardwon.client import Memory
from hardwon.frameworks.asking import Answer
from hardwon.frameworks.link import Link
from hardwon.frameworks.steps import Call, Step, step_of, storable
from hardwon.guards import failed_in, passed_in, stop_of, told
from hardwon.guards.calls import required_as, stop_of_call

_KEPT = 2000


class Conversation:
    """It is one run, however many turns it takes. Its calls may come side by side."""

    def __init__(self, link: Link, run_id: str) -> None:
        self.brief = ""
        """For every request to the model, since no history keeps it."""
        self.untold: dict[str, str] = {}
        """Advice by the id of its call, where the call had no result yet to add it to."""
        self._link = link
        self._run_id = run_id
        self._lock = threading.Lock()
        self._turn: object = None
        self._is_briefed = False
        self._briefed: list[Advice] = []
        self._marks: set[str] = set()
        self._history = ""
        self._passed: dict[str, set[int]] = {}
        self._trials: list[trials.Trial] = []

    def hear(self, turn: object, prompt: str, results: Iterable[str] = ()) -> None:
        """Record a person's turn if it is new. Earlier tools' `results` tell what another process has shown."""
        with self._lock:
            if turn == self._turn:
                return
            self._turn, self._is_briefed = turn, False
        self._history = "\n".join([*(result for result in results if MARK in result), *self.untold.values()])
        self._marks.clear()
        self.say(prompt, role="user")

    def before_work(self, prompt: str) -> Answer:
        """It gives the brief, which is asked for once a turn."""
        if self._is_briefed:
            return Answer(lambda: self.brief)
        self._is_briefed = True

        def question(memory: Memory) -> list[Advice]:
            self._link.read_guards(memory)
            asked = dict.fromkeys([None, prompt.strip() or None])
            briefs = [tasks.brief_for(self._link.ask, task, self._link.project, self._run_id) for task in asked]
            return [advice for brief in briefs for advice in tasks.memories_in(brief)]

        return self._link.asker.ask(question, self._add_to_brief)

    def before_call(self, call: Call) -> Answer:
        """It gives the reason, if the call is not to be made."""
        return self._link.with_guards(lambda: self._refusal(call))

    def after_call(self, call: Call, result: object, *, failed: bool = False, may_advise: bool = True) -> Answer:
        """It gives what is to be added to the result."""
        step = step_of(call, result, failed=failed)
        self._record(step.record)
        self._note_passes(call, step)
        if not (step.failed and may_advise):
            return Answer()

        def question(_: Memory) -> list[Advice]:
            """Projects may keep customers apart, and a fix can hold a customer's values."""
            return failures.on_failure(self._link.ask, step, self._link.project, borrows=False)

        return self._link.asker.ask(question, self._show)

    def say(self, text: str, *, role: str = "assistant") -> None:
        if text.strip():
            self._record({"role": role, "text": storable(text)})

    def after_work(self) -> Answer:
        """The turn is stored once it is waited for."""
        stored = self._link.outbox.hurry()
        if self._trials:
            self._link.judge_later(self._run_id, self._trials)
        return self._link.asker.wait_for(stored)

    def _record(self, record: dict[str, Any]) -> None:
        """Its key makes it safe to send twice."""
        self._link.outbox.add(self._run_id, record | {"timestamp": datetime.now(UTC), "key": uuid.uuid4().hex})

    def _add_to_brief(self, found: list[Advice] | None) -> str:
        """A later turn, such as "yes", still belongs to the earlier one's task."""
        if found is not None:
            self.brief, self._briefed = framed([*found, *(one for one in self._briefed if not one.is_rule)], set())
        return self.brief

    def _show(self, found: list[Advice] | None) -> str:
        """That an error keeps coming back is for the agent's author to know."""
        news = [one for one in found or () if one.kind != "unsolved" and not self._is_in_history(one)]
        with self._lock:
            text, shown = framed(news, self._marks)
        self._trials += [
            trials.Trial(uuid.uuid4().hex, one.memory, time.time(), one.failures, trials.keys_of(one.commands))
            for one in shown
            if one.memory and one.commands
        ]
        return text

    def _is_in_history(self, advice: Advice) -> bool:
        lines = (line.strip() for step in advice.steps for line in step.splitlines())
        return all(part in self._history for part in (advice.memory or advice.text, *lines))

    def _refusal(self, call: Call) -> str:
        script, stops = call.script, []
        for id, content, terms in self._link.guards:
            passed = self._passed.get(terms.require or "", ())
            if stop := stop_of_call(terms, *call, passed) or (stop_of(terms, script, passed) if script else None):
                stops.append((id, content, stop))
        if not stops:
            return ""
        self._record(step_of(call, text := inert(told(stops)), failed=True).record)
        return text

    def _note_passes(self, call: Call, step: Step) -> None:
        for require in filter(None, {terms.require for _, _, terms in self._link.guards}):
            in_script = (failed_in if step.failed else passed_in)(require, call.script) if call.script else []
            passed = self._passed.setdefault(require, set())
            (passed.difference_update if step.failed else passed.update)([*required_as(require, *call), *in_script])


class Conversations:
    """The latest ones. One that was dropped goes on in the same run, and only forgets which calls have passed."""

    def __init__(self, framework: str, link: Link) -> None:
        self.link = link
        self._framework = framework
        self._kept: LRUCache[str, Conversation] = LRUCache(_KEPT)
        self._lock = threading.Lock()

    def named(self, name: str) -> Conversation:
        with self._lock:
            if name not in self._kept:
                self._kept[name] = Conversation(self.link, f"{self._framework}:{name}")
            return self._kept[name]
