"""After a timeout, a run goes on with the tests of its own change. Another run has to pick its own."""

import re

from hardwon.learn.commands.tools import read_written_call
from hardwon.model.lessons import Symptom

_YOUR_TESTS = "'<the tests you need>'"
_TOOK_TOO_LONG = re.compile(r"(?i)timed out")
_VALUE = r"""'[^']*'|"[^"]*"|[^\s'"-][^\s'"]*"""
_FILTERS = {
    "pytest tox nox": r"-[xsvq]*k ?",
    "jest vitest bun": r"-t |--testNamePattern[ =]",
    "mocha playwright": r"-g |--grep[ =]",
    "npm pnpm yarn": r"-- (?:-t |--grep[ =]|--testNamePattern[ =])",
    "node": r"--test-name-pattern[ =]",
    "go": r"-run[ =]",
    "cargo": r"test ",
    "dotnet phpunit": r"--filter[ =]",
    "gradle gradlew": r"--tests[ =]",
    "mvn mvnw": r"-Dtest=",
    "ctest": r"-R ",
    "rspec": r"-e |--example[ =]",
}
_PICKED = {
    runner: re.compile(rf"((?<=\s)(?:{flag}))({_VALUE})")
    for runners, flag in _FILTERS.items()
    for runner in runners.split()
}
# To leave slow tests out suits any change, and a number is a limit.
_SUITS_ANY_RUN = re.compile(r"""^['"]?(?:not |[~!]|\d+m?s?$)|!=""")


def with_tests_left_open(step: str, symptom: Symptom) -> str:
    call = read_written_call(step) if _TOOK_TOO_LONG.search(symptom.error) else None
    if not call or call.program not in _PICKED or "--invert" in call.args:
        return step
    picked = _PICKED[call.program].search(step, max(0, step.find(call.program)))
    if not picked or _SUITS_ANY_RUN.search(picked[2]) or picked[0] in symptom.command:
        return step
    return step[: picked.end(1)] + _YOUR_TESTS + step[picked.end() :]
