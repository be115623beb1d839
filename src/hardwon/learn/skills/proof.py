"""Find the looking that was more than looking: the check that proved a task, and the lookups that fed it."""

import re
from collections.abc import Sequence

from hardwon.learn.skills.attempts import Attempt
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


def proof_of(main: Attempt, later: Sequence[Attempt]) -> list[Attempt]:
    """The checks that passed after the main step, or else the last look at what it made."""
    passed = [attempt for attempt in later if attempt.passed]
    if checks := {attempt.key: attempt for attempt in passed if attempt.purpose is Purpose.CHECK}:
        return list(checks.values())[-2:]
    looks = [attempt for attempt in passed if attempt.purpose is Purpose.LOOK and _looks_at(attempt, main)]
    return looks[-1:]


def _looks_at(look: Attempt, main: Attempt) -> bool:
    if look.call.form != main.call.form or look.call.form == "code":
        return False
    if look.call.body or _ONLY_READS.intersection(split_words(look.key)):
        return False
    tools = {look.call.program, main.call.program}
    is_same_system = len(tools) == 1 or tools == {"helm", "kubectl"} or look.call.program == "curl"
    return is_same_system or bool(look.call.terms & main.call.terms)


def lookups_for(deed: Attempt, earlier: Sequence[Attempt], goal: str) -> dict[Attempt, str]:
    """The calls whose results gave an API call its ids, each with the names of those arguments."""
    looks = [attempt for attempt in earlier[-_MAX_LOOKUPS:] if attempt.passed and attempt.purpose is Purpose.LOOK]
    if deed.call.form == "code":
        return _definitions(deed, [attempt for attempt in looks if attempt.call.form == "code"])
    if deed.call.form != "api":
        return {}
    gave: dict[Attempt, dict[str, None]] = {}
    for flag, value in zip(deed.call.args[::2], deed.call.args[1::2], strict=False):
        is_id = len(value) >= _MIN_VALUE_LENGTH and re.search(r"(?i)(?:id|number|key|arn)s?$", flag)
        if not is_id or mentions(goal, value):
            continue
        first = next((attempt for attempt in looks if value in attempt.call.args or value in _output(attempt)), None)
        if first and first.call.form == "api" and value not in first.call.args:
            gave.setdefault(first, {})[flag.removeprefix("--")] = None
    return {attempt: ", ".join(names) for attempt, names in gave.items()}


def _output(attempt: Attempt) -> str:
    return attempt.step.report.output[:_OUTPUT_READ]


def _definitions(cell: Attempt, earlier: Sequence[Attempt]) -> dict[Attempt, str]:
    """The earlier cells that define the names which a cell uses."""
    needed = set(re.findall(r"\w+", cell.call.body[:_OUTPUT_READ]))
    found = {}
    for attempt in reversed(earlier):
        code = attempt.call.body[:_OUTPUT_READ]
        if names := sorted({imported or assigned for imported, assigned in _ASSIGNED.findall(code)} & needed):
            found[attempt] = ", ".join(names)
            needed = (needed - set(names)) | set(re.findall(r"\w+", code))
    return found
