"""Recognise a later call that looks like a retry, but no longer asks for what failed."""

import re

from hardwon.learn.commands.call import Call

_FILTER = re.compile(r"\| ?(jq|yq|awk|xargs) ")
_NOT_FOUND = re.compile(r"(?i)not (?:found|find|exist)")
_WRITES_A_SCRIPT = re.compile(r"""\.py['"], *(?:mode=)?['"]w|\.py['"]\)\.write_text\(""")
_NUMBERED_ID = re.compile(r"\b(?:[A-Z]{2,10}-\d{1,9}|\d{6,20})\b")


def gives_up(failed: Call, later: Call, error: str) -> bool:
    return (
        _drops_the_filter(failed, later, error)
        or _asks_for_another_id(failed, later, error)
        or _runs_another_git_command(failed, later, error)
        or _saves_the_code(failed, later)
    )


def _saves_the_code(failed: Call, later: Call) -> bool:
    """It writes the code that failed into a script, and so runs none of it."""
    return _WRITES_A_SCRIPT.search(later.body[:2000]) is not None and not _WRITES_A_SCRIPT.search(failed.body[:2000])


def _drops_the_filter(failed: Call, later: Call, error: str) -> bool:
    """It leaves out the filter that complained, to look at what that was fed."""
    complained = any(f"{name}: " in error for name in _FILTER.findall(failed.text[:2000]))
    return complained and failed.program == later.program and "|" not in later.text and "--jq" not in later.args


def _asks_for_another_id(failed: Call, later: Call, error: str) -> bool:
    """Nothing had that id. Which one to take instead is another question each time."""
    if not _NOT_FOUND.search(error) or failed.text == later.text:
        return False
    return _NUMBERED_ID.sub("", failed.text[:4000]) == _NUMBERED_ID.sub("", later.text[:4000])


def _runs_another_git_command(failed: Call, later: Call, error: str) -> bool:
    differs = failed.program == later.program == "git" and failed.subcommands[:1] != later.subcommands[:1]
    return differs and "not a git command" not in error
