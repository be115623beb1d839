"""Decide where each value in a fix's call came from, and so what another run puts in its place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from hardwon.learn.calls.values import (
    ABSENT,
    Changed,
    arguments_in,
    changes_of,
    is_data,
    is_named,
    is_same,
    leaves,
    name_of,
)
from hardwon.learn.commands.call import Call
from hardwon.learn.rules import Rule, Table
from hardwon.learn.steps import Step
from hardwon.learn.words import split_words
from hardwon.model.occurrences import Argument, ArgumentKind
from hardwon.words import stem

_MAX_VALUES = 30
_EARLIER_STEPS = 30
_READ = 50_000
_REJECTS = re.compile(r"(?i)not (?:found|exist|valid|recogni|support|a valid)|no such|unknown|invalid|unsupported")


@dataclass(frozen=True)
class Scene:
    """A failed call, and the run up to a later one."""

    failed: Call
    error: str
    before: Sequence[Step]
    """With the failure."""
    since: Sequence[Step]
    """With the later call."""

    @classmethod
    def of(cls, steps: Sequence[Step], index: int, failed: Call, error: str, later: Call) -> "Scene":
        following = range(index + 1, len(steps))
        end = next((at for at in following if any(call is later for call in steps[at].calls)), index)
        since = steps[max(index + 1, end - _EARLIER_STEPS) : end + 1]
        return cls(failed, error, steps[max(index - _EARLIER_STEPS, 0) : index + 1], since)

    def blames(self, change: Changed) -> bool:
        words = {*map(stem, split_words(name_of(change.path)))} - {"id"}
        is_by_name = not words.isdisjoint(map(stem, split_words(self.error)))
        return is_by_name or is_named(self.error, change.old) or is_named(self.error, change.new)

    def lookup_of(self, value: Any) -> Step | None:
        others = (one for one in self.since[:-1] if len(one.calls) == 1 and one.calls[0].program != self.failed.program)
        return next((one for one in others if not one.failure and is_named(one.report.output[:_READ], value)), None)

    def was_given(self, value: Any) -> bool:
        steps = (*self.before, *self.since)
        return _was_said(value, steps) or any(is_named(step.report.output[:_READ], value) for step in steps[:-1])


class _Retried(NamedTuple):
    change: Changed
    others: Sequence[Changed]
    scene: Scene

    @property
    def former_place(self) -> Changed | None:
        gone = (one for one in self.others if one.new is ABSENT and self.change.old is ABSENT)
        return next((one for one in gone if is_same(one.old, self.change.new)), None)


class Origin(NamedTuple):
    argument: Argument
    rule: Rule[ArgumentKind]
    lookup: Step | None
    is_evident: bool
    """The error points at this very change."""


ARGUMENT: Table[_Retried, ArgumentKind] = Table("argument", "setting", "It is a setting, which suits any request.")


def origins_of_changes(scene: Scene, retry: Call) -> list[Origin]:
    """An agent changes several things at once. If the error speaks of some, only those are the fix."""
    changes = list(islice(changes_of(arguments_in(scene.failed.text), arguments_in(retry.text)), _MAX_VALUES))
    cases = [_Retried(change, changes, scene) for change in changes]
    moved = [one for case in cases if case.former_place for one in (case.change, case.former_place)]
    blamed = [case for case in cases if scene.blames(case.change)]
    kept = [case for case in cases if case in blamed or case.change in moved] if blamed else cases
    return [_origin(case, is_blamed=bool(blamed)) for case in kept]


def origins_of_values(scene: Scene, call: Call) -> tuple[Argument, ...]:
    """For a call that had to come first. What is not listed is a setting."""
    of_failed = list(islice(leaves(arguments_in(scene.failed.text)), 10 * _MAX_VALUES))
    found = []
    for path, value in leaves(arguments_in(call.text)):
        if isinstance(value, bool) or value is None:
            continue
        twins = sorted(
            (at for at, one in of_failed if is_same(one, value)), key=lambda at: name_of(at) != name_of(path)
        )
        if twins:
            found.append(Argument(path=path, kind="copied", origin=twins[0]))
        elif is_named(scene.error, value):
            found.append(Argument(path=path, kind="named"))
        elif is_data(path, value) or len(found) > _MAX_VALUES or scene.was_given(value):
            found.append(Argument(path=path, kind="own"))
    return tuple(found)


def _origin(case: _Retried, *, is_blamed: bool) -> Origin:
    rule, change, error = ARGUMENT.judge(case), case.change, case.scene.error
    lookup = case.scene.lookup_of(change.new) if rule.verdict == "looked up" else None
    argument = Argument(
        path=change.path,
        kind=rule.verdict,
        origin=former.path if (former := case.former_place) else (),
        source=lookup.calls[0].text.partition(" ")[0] if lookup else "",
    )
    replaces_a_rejected_word = isinstance(change.old, str) and is_named(error, change.old) and _REJECTS.search(error)
    return Origin(argument, rule, lookup, is_blamed and bool(rule.verdict != "setting" or replaces_a_rejected_word))


@ARGUMENT.rule(
    "own",
    fires='book {"legs": ["ab", "bc"]} ✗ Error: no seats on bc → book {"legs": ["ab"]}',
    spares='book {"legs": ["ab", "BC"]} ✗ Error: no such leg BC → book {"legs": ["ab", "bc"]}',
)
def has_other_items(case: _Retried) -> bool:
    """What a request can do without, or needs besides, is for whoever made it to decide."""
    return isinstance(case.change.old, list) and isinstance(case.change.new, list)


@ARGUMENT.decides(
    fires='find {"id": 7} ✗ Error: order_id is required → find {"order_id": 7}',
    spares='find {} ✗ Error: state is required → find {"state": "open"}',
)
def moves_or_drops_it(case: _Retried) -> ArgumentKind | None:
    """The argument is left out, or its value has another name."""
    return "dropped" if case.change.new is ABSENT else "copied" if case.former_place else None


@ARGUMENT.rule(
    "respelled",
    fires='find {"order": "4711"} ✗ Error: order not found → find {"order": "#4711"}',
    spares='find {"order": "4711"} ✗ Error: order not found → find {"order": "4712"}',
)
def respells_it(case: _Retried) -> bool:
    """The value is the same in another type, case or notation, and any request's value can be written so."""
    return case.change.respelled(case.change.old) is not None


@ARGUMENT.rule(
    "own",
    fires='book {"cabin": "first"} ✗ Error: cabin is full → user: Economy, then → book {"cabin": "economy"}',
    spares='user: Economy → book {"cabin": "coach"} ✗ Error: unknown cabin → book {"cabin": "economy"}',
)
def the_person_chose_it(case: _Retried) -> bool:
    """The person gave it after the failure, or the first call had left out what they had asked for."""
    scene, change = case.scene, case.change
    return _was_said(change.new, (*scene.before, *scene.since) if change.old is ABSENT else scene.since)


@ARGUMENT.rule(
    "named",
    fires='pay {"amount": 90} ✗ Error: the total is 120, not 90 → pay {"amount": 120}',
    spares='pay {"amount": 90} ✗ Error: wrong total → pay {"amount": 120}',
)
def error_names_it(case: _Retried) -> bool:
    """The error gave the value, so another error has to give its own."""
    return is_named(case.scene.error, case.change.new)


@ARGUMENT.decides(
    fires='pay {"card": "c1"} ✗ Error: card not found → get_cards {"user": 7} ✓ ["c2"] → pay {"card": "c2"}',
    spares='pay {"card": "c1"} ✗ Error: card not found → get_cards {"user": 7} ✓ ["c3"] → pay {"card": "c2"}',
)
def was_looked_up(case: _Retried) -> ArgumentKind | None:
    """A lookup gave it. That is the fix if the old value was wrong or missing. Otherwise the agent only moved on."""
    scene, change = case.scene, case.change
    if not scene.lookup_of(change.new):
        return None
    return "looked up" if scene.blames(change) and (change.old is ABSENT or _REJECTS.search(scene.error)) else "own"


@ARGUMENT.rule(
    "own",
    fires='refund {"amount": 90} ✗ Error: amount is too high → refund {"amount": 40}',
    spares='find {"limit": 90} ✗ Error: limit is too high → find {"limit": 40}',
)
def is_the_requests_data(case: _Retried) -> bool:
    """An id, an amount, a name or a text belongs to one request."""
    path, _, new = case.change
    is_a_word = isinstance(new, str) and (new.islower() or new.isupper()) and not any(map(str.isdigit, new))
    return is_data(path, new) or (isinstance(new, str) and not is_a_word and case.scene.was_given(new))


def _was_said(value: Any, steps: Sequence[Step]) -> bool:
    return any(is_named(step.request.lower(), value.lower() if isinstance(value, str) else value) for step in steps)
