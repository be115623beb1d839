"""Find the looking that was more than looking: the check that proved a task, and the lookups that fed it."""

import re
from collections.abc import Sequence

from hardwon.learn.skills.moves import Move
from hardwon.learn.skills.purposes import Purpose
from hardwon.learn.words import mentions, split_words, vocabulary

_ONLY_READS = vocabulary("""
    cat head tail less grep rg find sed echo printf sleep pwd which env history python git think calculate logs log
    describe diff events true
""")
_MAX_LOOKUPS = 30
_MIN_VALUE_LENGTH = 4
_OUTPUT_READ = 8000
_ASSIGNED = re.compile(r"^(?:import \S+ as |import |from \S+ import |def )(\w+)|^(\w+) ?=", re.MULTILINE)


def proof_of(main: Move, later: Sequence[Move]) -> list[Move]:
    """The checks that passed after the main step, or else the last look at what it made."""
    passed = [move for move in later if move.passed]
    if checks := {move.key: move for move in passed if move.purpose is Purpose.CHECK}:
        return list(checks.values())[-2:]
    looks = [move for move in passed if move.purpose is Purpose.LOOK and _looks_at(move, main)]
    return looks[-1:]


def _looks_at(look: Move, main: Move) -> bool:
    if look.call.form != main.call.form or look.call.form == "code":
        return False
    if look.call.body or _ONLY_READS.intersection(split_words(look.key)):
        return False
    tools = {look.call.program, main.call.program}
    is_same_system = len(tools) == 1 or tools == {"helm", "kubectl"} or look.call.program == "curl"
    return is_same_system or bool(look.call.terms & main.call.terms)


def lookups_for(deed: Move, earlier: Sequence[Move], goal: str) -> dict[Move, str]:
    """The calls whose results gave an API call its ids, each with the names of those arguments."""
    looks = [move for move in earlier[-_MAX_LOOKUPS:] if move.passed and move.purpose is Purpose.LOOK]
    if deed.call.form == "code":
        return _definitions(deed, [move for move in looks if move.call.form == "code"])
    if deed.call.form != "api":
        return {}
    gave: dict[Move, dict[str, None]] = {}
    for flag, value in zip(deed.call.args[::2], deed.call.args[1::2], strict=False):
        is_id = len(value) >= _MIN_VALUE_LENGTH and re.search(r"(?i)(?:id|number|key|arn)s?$", flag)
        if not is_id or mentions(goal, value):
            continue
        first = next((move for move in looks if value in move.call.args or value in _output(move)), None)
        if first and first.call.form == "api" and value not in first.call.args:
            gave.setdefault(first, {})[flag.removeprefix("--")] = None
    return {move: ", ".join(names) for move, names in gave.items()}


def _output(move: Move) -> str:
    return move.step.report.output[:_OUTPUT_READ]


def _definitions(cell: Move, earlier: Sequence[Move]) -> dict[Move, str]:
    """The earlier cells that define the names which a cell uses."""
    needed = set(re.findall(r"\w+", cell.call.body[:_OUTPUT_READ]))
    found = {}
    for move in reversed(earlier):
        code = move.call.body[:_OUTPUT_READ]
        if names := sorted({imported or assigned for imported, assigned in _ASSIGNED.findall(code)} & needed):
            found[move] = ", ".join(names)
            needed = (needed - set(names)) | set(re.findall(r"\w+", code))
    return found
