"""Choose the steps of a task that mattered."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.descriptions import describe_edit
from hardwon.learn.skills.keys import INTERPRETERS, script_of
from hardwon.learn.skills.moves import Move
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


def essential_steps(main: Move, moves: Sequence[Move], goal: str, remedies: Mapping[int, str]) -> dict[Move, TaskStep]:
    passed = [move for move in moves if (move.passed or move is main) and _fits(move.call)]
    if main not in passed:
        return {}
    later = [move for move in passed if move.number > main.number]
    proof = [] if main.purpose is Purpose.CHECK else proof_of(main, later)
    rechecked = {move.key for move in proof}
    deeds = [move for move in passed if move is not main and _is_deed(move, main, remedies, rechecked)]
    steps = {move: _step(move, _part(move, remedies), remedies) for move in _without_repeats(deeds, main, goal)}
    steps[main] = _step(main, "main", {})
    lookups: dict[str, tuple[Move, str]] = {}
    for deed in sorted(steps, key=lambda move: move.number):
        for move, gave in lookups_for(deed, [one for one in passed if one.number < deed.number], goal).items():
            lookups.setdefault(move.key if move.call.form == "api" else move.call.text, (move, gave))
    for move, gave in list(lookups.values())[:_MAX_LOOKUPS]:
        steps[move] = _step(move, "lookup", {move.position: shorten(gave, 100)})
    steps |= {move: _step(move, "check", {}) for move in proof}
    return {move: steps[move] for move in sorted(steps, key=lambda move: move.number)}


def _is_deed(move: Move, main: Move, remedies: Mapping[int, str], rechecked: set[str]) -> bool:
    if move.purpose in (Purpose.WORK, Purpose.LOOK) or move.number > main.number:
        return move.purpose is Purpose.WORK or (move.purpose is Purpose.SETUP and _is_late_remedy(move, remedies))
    if move.purpose is Purpose.CHECK:
        return move.key not in rechecked
    if move.call.program in ("cd", "pushd"):
        return re.fullmatch(r"cd \w\S*", move.call.text) is not None  # not one machine's path, nor a way back
    return not (move.call.edit and move.position in remedies)  # told as a precaution


def _is_late_remedy(move: Move, remedies: Mapping[int, str]) -> bool:
    return move.position in remedies and not move.call.edit


def _part(move: Move, remedies: Mapping[int, str]) -> Part:
    if move.purpose is Purpose.CHECK:
        return "check"
    if move.position in remedies:
        return "remedy"
    return "setup" if move.purpose is Purpose.SETUP else "work"


def _without_repeats(moves: Sequence[Move], main: Move, goal: str) -> list[Move]:
    """Of a step that was done again, or once for each of the request's names, the last time counts."""
    listed = sorted({name for pair in _LISTED.findall(goal) for name in pair})
    varying = re.compile("|".join([*(rf"\b{re.escape(name)}\b" for name in listed), r"\d+"]))
    kept: defaultdict[str, list[Move]] = defaultdict(list, {main.key: [main]})
    for move in reversed(moves):
        alike = kept[move.key]
        if len(alike) < _MAX_OF_ONE_KEY and not any(_is_redone(move, later, varying) for later in alike):
            alike.append(move)
    chosen = (move for alike in kept.values() for move in alike if move is not main)
    return sorted(chosen, key=lambda move: (-move.weight, -move.number))[:_MAX_STEPS]


def _is_redone(move: Move, later: Move, varying: re.Pattern[str]) -> bool:
    if move.call.edit or later.call.edit:
        return move.call.writes == later.call.writes
    if move.purpose is not later.purpose:
        return False
    if move.call.form != "shell" or move.purpose is Purpose.CHECK:
        return True
    one, other = ({varying.sub("0", arg) for arg in (*each.call.args, *each.call.writes)} for each in (move, later))
    is_tuned = bool(script_of(move.call)) and any(arg.startswith("--") for arg in one & other)
    return one <= other or other <= one or is_tuned


def _fits(call: Call) -> bool:
    return bool(call.edit) or (len(call.line) <= _MAX_STEP_LENGTH and call.text.count("\n") < _MAX_LINES)


def _step(move: Move, part: Part, reasons: Mapping[int, str]) -> TaskStep:
    call, reason = move.call, reasons.get(move.position, "")
    if not call.edit:
        named = script_of(call).removeprefix("./") or move.key.partition(" ")[0]
        tool = call.program if call.program in INTERPRETERS else named
        return TaskStep(text=call.line, form=call.form, tool=tool, key=move.key, part=part, reason=reason)
    path = call.edit.path
    text = describe_edit(call.edit, "") if call.edit.before else f"# write {path}"
    if path.startswith("/") and not path.startswith("/etc/"):
        text = text.replace(path, basename(path), 1)
    return TaskStep(text=text[:_MAX_STEP_LENGTH], form="edit", tool="", key=move.key, part=part)
