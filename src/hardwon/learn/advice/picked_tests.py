"""After a timeout, a run goes on with the tests of its own change. Another run has to pick its own."""

import re

from hardwon.learn.commands.tools import read_written_call
from hardwon.model.occurrences import Symptom

_YOUR_TESTS = "'<the tests you need>'"
_TOOK_TOO_LONG = re.compile(r"(?i)timed out")
# To leave slow tests out suits any change, and a number is a limit.
_SUITS_ANY_RUN = re.compile(r"^(?:not |[~!]|\d+m?s?$)|!=")


def with_tests_left_open(step: str, symptom: Symptom) -> str:
    call = read_written_call(step) if _TOOK_TOO_LONG.search(symptom.error) else None
    if not call or not (picked := call.test_filter) or "--invert" in call.args or _SUITS_ANY_RUN.search(picked):
        return step
    failed = read_written_call(symptom.command)
    written = list(re.finditer(rf"""(['"]?){re.escape(picked)}\1(?!\S)""", step))
    if not written or (failed and failed.test_filter == picked):
        return step
    return step[: written[-1].start()] + _YOUR_TESTS + step[written[-1].end() :]
