"""Some corrections hold what a run chose for its own task. Their form carries over, and the choice may not."""

import re

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.fixes.packages import read_install
from hardwon.learn.words import mentions, vocabulary
from hardwon.model.occurrences import Action, Symptom

_YOUR_TESTS = "'<the tests you need>'"
_TOOK_TOO_LONG = re.compile(r"(?i)timed out")
# To leave slow tests out suits any change, and a number is a limit.
_SUITS_ANY_RUN = re.compile(r"^(?:not |[~!]|\d+m?s?$)|!=")
_READ_A_FILE = vocabulary("-r --requirement --requirements --file")


def holds_a_choice(action: Action, learned: Symptom) -> bool:
    if action.kind != "correction":
        return False
    failed, corrected = read_written_call(learned.command), read_written_call(action.text)
    if not failed or not corrected:
        return False
    return with_tests_left_open(action.text, learned) != action.text or _lists_packages(
        failed, corrected, learned.error
    )


def _lists_packages(failed: Call, corrected: Call, error: str) -> bool:
    """In place of a file of requirements, it names what that run's code imported."""
    install = read_install(corrected)
    if not install or _READ_A_FILE.isdisjoint(failed.args) or not _READ_A_FILE.isdisjoint(corrected.args):
        return False
    return any(not mentions(error, name) for name in install.requirements)


def with_tests_left_open(step: str, symptom: Symptom) -> str:
    """After a timeout, a run goes on with the tests of its own change. Another run has to pick its own."""
    call = read_written_call(step) if _TOOK_TOO_LONG.search(symptom.error) else None
    if not call or not (picked := call.test_filter) or "--invert" in call.args or _SUITS_ANY_RUN.search(picked):
        return step
    failed = read_written_call(symptom.command)
    written = list(re.finditer(rf"""(['"]?){re.escape(picked)}\1(?!\S)""", step))
    if not written or (failed and failed.test_filter == picked):
        return step
    return step[: written[-1].start()] + _YOUR_TESTS + step[written[-1].end() :]
