"""Some corrections hold what a run chose for its own task. Their form carries over, and the choice may not."""

import re

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.tools import read_written_call, split_call_text
from hardwon.learn.fixes.packages import read_install
from hardwon.learn.words import mentions
from hardwon.model.lessons import Action, Symptom

_YOUR_TESTS = "'<the tests you need>'"
_TOOK_TOO_LONG = re.compile(r"(?i)timed out")
_RUNS_TESTS = re.compile(r"test|spec|jest|mocha")
_VALUE = r"""'[^']*'|"[^"]*"|[^\s'"]+"""
_PICKED_TESTS = re.compile(rf"(?<=\s)(?:-k|-t|-run|--(?:filter|grep|tests|testNamePattern))[ =]({_VALUE})")


def holds_a_choice(action: Action, learned: Symptom) -> bool:
    if action.kind != "correction":
        return False
    failed, corrected = read_written_call(learned.command), read_written_call(action.text)
    if not failed or not corrected:
        return False
    picks_tests = with_tests_left_open(action.text, learned) != action.text
    return picks_tests or _lists_packages(failed, corrected, learned.error) or _asks_for_less(failed, corrected)


def with_tests_left_open(step: str, symptom: Symptom) -> str:
    """A run that timed out went on with the tests of its own change. Leaving out slow ones suits any change."""
    if not _TOOK_TOO_LONG.search(symptom.error) or not _RUNS_TESTS.search(step):
        return step

    def left_open(picked: re.Match[str]) -> str:
        is_general = picked[1].strip("'\"").startswith("not ") or picked[1].isdigit() or picked[0] in symptom.command
        return picked[0] if is_general else picked[0].removesuffix(picked[1]) + _YOUR_TESTS

    return _PICKED_TESTS.sub(left_open, step)


def _lists_packages(failed: Call, corrected: Call, error: str) -> bool:
    """In place of a file of requirements, it names what that run's code imported."""
    install = read_install(corrected)
    if not install or "-r" not in failed.args or "-r" in corrected.args:
        return False
    return any(not mentions(error, name) for name in install.requirements)


def _asks_for_less(failed: Call, corrected: Call) -> bool:
    """It does without an item of a list, which is for whoever made the request to decide."""
    old, new = ((split_call_text(call.text) or ("", {}))[1] for call in (failed, corrected))
    return any(
        isinstance(items, list) and isinstance(kept := new.get(name), list) and len(kept) < len(items)
        for name, items in old.items()
    )
