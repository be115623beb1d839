"""Choose the steps of a task that mattered."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.descriptions import describe_edit
from hardwon.learn.skills.goals import intent_of, topic_of
from hardwon.learn.skills.keys import script_of
from hardwon.learn.skills.moves import Move
from hardwon.learn.skills.proof import lookups_for, proof_of
from hardwon.learn.skills.purposes import Purpose, runs_tests, weight_of
from hardwon.learn.words import shorten
from hardwon.model.tasks import Part, TaskStep

MAX_STEP_LENGTH = 1500
_MAX_STEPS = 16
_MAX_OF_ONE_KEY = 4
_MAX_CELL_LINES = 15
_ASKED_FOR = 4


def main_move(moves: Sequence[Move], goal: str, remedies: Mapping[int, str]) -> Move | None:
    """The last attempt at what the task was for."""
    topic = topic_of(goal) | {intent_of(goal)}
    failing = {move.key for move in moves if move.failed}

    def weight(move: Move) -> tuple[int, int]:
        is_asked_for = bool(topic & topic_of(move.key)) or (intent_of(goal) == "test" and runs_tests(move.key))
        return weight_of(move.call) + _ASKED_FOR * is_asked_for, move.number

    doing = [move for move in moves if move.purpose is not Purpose.LOOK and not move.call.edit]
    doing = [move for move in doing if move.position not in remedies or move.key in failing]
    # An attempt that failed, and was followed by other work that passed, was given up.
    last_work = max((move.number for move in doing if move.passed and weight(move)[0] >= 5), default=-1)
    return max((move for move in doing if move.passed or move.number > last_work), key=weight, default=None)


def essential_steps(
    main: Move, moves: Sequence[Move], goal: str, remedies: Mapping[int, str]
) -> list[tuple[Move, TaskStep]]:
    passed = [move for move in moves if move.passed or move is main]
    deeds = _without_repeats([move for move in passed if _is_deed(move, main, remedies)], main)
    parts = {move: (_part(move, main, remedies), remedies.get(move.position, "")) for move in deeds}
    for deed in deeds:
        earlier = [move for move in passed if move.number < deed.number]
        for move, gave in lookups_for(deed, earlier, goal).items():
            if all(other.key != move.key or move.call.form == "code" for other in parts):
                parts[move] = "lookup", gave
    if main.purpose is not Purpose.CHECK:
        parts |= dict.fromkeys(proof_of(main, [one for one in passed if one.number > main.number]), ("check", ""))
    ordered = sorted(parts, key=lambda move: move.number)
    return [(move, task_step(move, *parts[move])) for move in ordered if _fits(move.call)]


def _is_deed(move: Move, main: Move, remedies: Mapping[int, str]) -> bool:
    if move is main:
        return True
    if move.purpose is Purpose.CHECK or move.purpose is Purpose.SETUP:
        is_told_as_a_pitfall = move.call.edit is not None and move.position in remedies
        is_a_walk = move.call.program in ("cd", "pushd") and not re.fullmatch(
            r"cd \w[^/]*(?:/[^/]+)*/?", move.call.text
        )
        return move.number < main.number and not is_told_as_a_pitfall and not is_a_walk
    return move.purpose is Purpose.WORK


def _part(move: Move, main: Move, remedies: Mapping[int, str]) -> Part:
    if move is main:
        return "main"
    if move.purpose is Purpose.CHECK:
        return "check"
    if move.position in remedies:
        return "remedy"
    return "setup" if move.purpose is Purpose.SETUP else "work"


def _without_repeats(moves: Sequence[Move], main: Move) -> list[Move]:
    """Of a step that was done again, the last time counts."""
    kept: defaultdict[str, list[Move]] = defaultdict(list, {main.key: [main]})
    for move in reversed(moves):
        alike = kept[move.key]
        if len(alike) < _MAX_OF_ONE_KEY and not any(_is_redone(move, later) for later in alike):
            alike.append(move)
    chosen = (move for alike in kept.values() for move in alike)
    return sorted(chosen, key=lambda move: (move is not main, -weight_of(move.call), -move.number))[:_MAX_STEPS]


def _is_redone(move: Move, later: Move) -> bool:
    if move.call.edit or later.call.edit:
        return move.call.writes == later.call.writes
    if move.purpose is not later.purpose:
        return False
    if move.call.form != "shell" or move.purpose is Purpose.CHECK:
        return True
    one, other = ({re.sub(r"\d+", "0", arg) for arg in each.call.args} for each in (move, later))
    is_tuned = bool(script_of(move.call)) and _choices(move.call) == _choices(later.call)
    return one <= other or other <= one or is_tuned


def _choices(call: Call) -> list[str]:
    """What tells two uses of one script apart, as `--mode train` from `--mode predict`."""
    return re.findall(r"\b(?:train|eval|test|predict)(?![\w./-])|(?<=\.py )[a-z]\S*", call.text[:MAX_STEP_LENGTH])


def _fits(call: Call) -> bool:
    return bool(call.edit) or (len(call.line) <= MAX_STEP_LENGTH and call.text.count("\n") < _MAX_CELL_LINES)


def task_step(move: Move, part: Part, reason: str = "") -> TaskStep:
    call = move.call
    text, form = call.line, call.form
    if call.edit:
        path = basename(call.edit.path) if call.edit.path.startswith(("/home", "/Users")) else call.edit.path
        text = describe_edit(call.edit, "").replace(call.edit.path, path, 1) if call.edit.before else f"# write {path}"
        text, form = shorten(text, MAX_STEP_LENGTH), "edit"
    tool = "" if call.edit else call.program
    return TaskStep(text=text, form=form, tool=tool, key=move.key, part=part, reason=reason if part != "main" else "")
