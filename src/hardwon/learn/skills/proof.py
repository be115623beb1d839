"""Find the looking that was more than looking: the check that proved a task, and the lookups that fed it."""

import re
from collections.abc import Sequence

from hardwon.learn.commands.call import Effect
from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.purposes import Purpose, is_forge
from hardwon.learn.words import mentions

_MAX_LOOKUPS = 30
_OUTPUT_READ = 8000
_ASSIGNED = re.compile(r"^(?:import \S+ as |import |from \S+ import |def )(\w+)|^(\w+) ?=", re.MULTILINE)


def proof_of(main: Attempt, later: Sequence[Attempt]) -> list[Attempt]:
    """The checks that passed after the main step, or else the last question about what it made."""
    if checks := {one.key: one for one in later if one.purpose is Purpose.CHECK}:
        return list(checks.values())[-2:]
    asking = (one for one in later if one.purpose is Purpose.LOOK and one.call.effect is Effect.QUERY)
    of_state = (one for one in asking if not (one.call.body or is_forge(one.call) or re.search("log|desc", one.key)))
    return [one for one in of_state if one.call.program == main.call.program or one.call.terms & main.call.terms][-1:]


def lookups_for(deed: Attempt, earlier: Sequence[Attempt], goal: str) -> dict[Attempt, list[str]]:
    """The calls that gave an API call its ids, or the cells that gave a cell its names, each with what it gave."""
    looks = [one for one in earlier[-_MAX_LOOKUPS:] if one.purpose is Purpose.LOOK and one.call.form == deed.call.form]
    gave: dict[Attempt, list[str]] = {}
    needed = set(re.findall(r"\w+", deed.call.body[:_OUTPUT_READ]))
    for cell in reversed(looks if deed.call.form == "code" else ()):
        if names := sorted(set(map("".join, _ASSIGNED.findall(cell.call.body[:_OUTPUT_READ]))) & needed):
            gave[cell] = names
            needed = (needed - set(names)) | set(re.findall(r"\w+", cell.call.body[:_OUTPUT_READ]))
    args = deed.call.args if deed.call.form == "api" else ()
    for flag, value in zip(args[::2], args[1::2], strict=False):
        if value and re.search(r"(?i)(?:id|number|key|arn)s?$", flag) and not mentions(goal, value):
            knowing = (one for one in looks if value in one.call.args or value in one.step.report.output[:_OUTPUT_READ])
            if (first := next(knowing, None)) and value not in first.call.args:
                gave.setdefault(first, []).append(flag.removeprefix("--"))
    return gave
