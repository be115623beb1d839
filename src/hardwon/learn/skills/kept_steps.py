"""Choose the steps of a task that mattered."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.descriptions import describe_edit
from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.keys import INTERPRETERS, script_of
from hardwon.learn.skills.proof import lookups_for, proof_of
from hardwon.learn.skills.purposes import Purpose
from hardwon.learn.words import shorten
from hardwon.model.tasks import Part, TaskStep

_MAX_STEPS = 16
_MAX_LOOKUPS = 6
_MAX_STEP_LENGTH = 1500
_MAX_OF_ONE_KEY = 4
_MAX_LINES = 15
_LISTED = re.compile(r"(?<![\w-])([\w-]+)(?=(?:,| and|, and) ([\w-]+))")


def kept_steps(
    main: Attempt, attempts: Sequence[Attempt], goal: str, remedies: Mapping[int, str]
) -> dict[Attempt, TaskStep]:
    passed = [attempt for attempt in attempts if (attempt.passed or attempt is main) and _fits(attempt.call)]
    if main not in passed:
        return {}
    later = [attempt for attempt in passed if attempt.number > main.number]
    proof = [] if main.purpose is Purpose.CHECK else proof_of(main, later)
    rechecked = {attempt.key for attempt in proof}
    deeds = [attempt for attempt in passed if attempt is not main and _is_deed(attempt, main, remedies, rechecked)]
    steps = {
        attempt: _step(attempt, _part(attempt, remedies), remedies) for attempt in _without_repeats(deeds, main, goal)
    }
    steps[main] = _step(main, "main", {})
    lookups: dict[str, tuple[Attempt, str]] = {}
    for deed in sorted(steps, key=lambda attempt: attempt.number):
        for attempt, gave in lookups_for(deed, [one for one in passed if one.number < deed.number], goal).items():
            lookups.setdefault(attempt.key if attempt.call.form == "api" else attempt.call.text, (attempt, gave))
    for attempt, gave in list(lookups.values())[:_MAX_LOOKUPS]:
        steps[attempt] = _step(attempt, "lookup", {attempt.position: shorten(gave, 100)})
    steps |= {attempt: _step(attempt, "check", {}) for attempt in proof}
    return {attempt: steps[attempt] for attempt in sorted(steps, key=lambda attempt: attempt.number)}


def _is_deed(attempt: Attempt, main: Attempt, remedies: Mapping[int, str], rechecked: set[str]) -> bool:
    if attempt.purpose in (Purpose.WORK, Purpose.LOOK) or attempt.number > main.number:
        return attempt.purpose is Purpose.WORK or (
            attempt.purpose is Purpose.SETUP and _is_late_remedy(attempt, remedies)
        )
    if attempt.purpose is Purpose.CHECK:
        return attempt.key not in rechecked
    if attempt.call.program in ("cd", "pushd"):
        return re.fullmatch(r"cd \w\S*", attempt.call.text) is not None  # not one machine's path, nor a way back
    return not (attempt.call.edit and attempt.position in remedies)  # told as a precaution


def _is_late_remedy(attempt: Attempt, remedies: Mapping[int, str]) -> bool:
    return attempt.position in remedies and not attempt.call.edit


def _part(attempt: Attempt, remedies: Mapping[int, str]) -> Part:
    if attempt.purpose is Purpose.CHECK:
        return "check"
    if attempt.position in remedies:
        return "remedy"
    return "setup" if attempt.purpose is Purpose.SETUP else "work"


def _without_repeats(attempts: Sequence[Attempt], main: Attempt, goal: str) -> list[Attempt]:
    """Of a step that was done again, or once for each of the request's names, the last time counts."""
    listed = sorted({name for pair in _LISTED.findall(goal) for name in pair})
    varying = re.compile("|".join([*(rf"\b{re.escape(name)}\b" for name in listed), r"\d+"]))
    kept: defaultdict[str, list[Attempt]] = defaultdict(list, {main.key: [main]})
    for attempt in reversed(attempts):
        alike = kept[attempt.key]
        if len(alike) < _MAX_OF_ONE_KEY and not any(_is_redone(attempt, later, varying) for later in alike):
            alike.append(attempt)
    chosen = (attempt for alike in kept.values() for attempt in alike if attempt is not main)
    return sorted(chosen, key=lambda attempt: (-attempt.weight, -attempt.number))[:_MAX_STEPS]


def _is_redone(attempt: Attempt, later: Attempt, varying: re.Pattern[str]) -> bool:
    if attempt.call.edit or later.call.edit:
        return attempt.call.writes == later.call.writes
    if attempt.purpose is not later.purpose:
        return False
    if attempt.call.form != "shell" or attempt.purpose is Purpose.CHECK:
        return True
    one, other = ({varying.sub("0", arg) for arg in (*each.call.args, *each.call.writes)} for each in (attempt, later))
    is_tuned = bool(script_of(attempt.call)) and any(arg.startswith("--") for arg in one & other)
    return one <= other or other <= one or is_tuned


def _fits(call: Call) -> bool:
    return bool(call.edit) or (len(call.line) <= _MAX_STEP_LENGTH and call.text.count("\n") < _MAX_LINES)


def _step(attempt: Attempt, part: Part, reasons: Mapping[int, str]) -> TaskStep:
    call, reason = attempt.call, reasons.get(attempt.position, "")
    if not call.edit:
        named = script_of(call).removeprefix("./") or attempt.key.partition(" ")[0]
        tool = call.program if call.program in INTERPRETERS else named
        return TaskStep(text=call.line, form=call.form, tool=tool, key=attempt.key, part=part, reason=reason)
    path = call.edit.path
    text = describe_edit(call.edit, "") if call.edit.before else f"# write {path}"
    if path.startswith("/") and not path.startswith("/etc/"):
        text = text.replace(path, basename(path), 1)
    return TaskStep(text=text[:_MAX_STEP_LENGTH], form="edit", tool="", key=attempt.key, part=part)
