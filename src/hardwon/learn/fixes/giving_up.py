"""Recognise a later call that looks like a retry, but no longer asks for what failed."""

import re

from hardwon.learn.commands.call import Call

_FILTER = re.compile(r"\| ?(jq|yq|awk|xargs) ")
_NOT_FOUND = re.compile(r"(?i)not (?:found|find|exist)")
_LONG_STRING = re.compile(r"""(?s)("{3}|'{3}).*?\1""")
_NUMBERED_ID = re.compile(r"\b(?:[A-Z]{2,10}-\d{1,9}|\d{6,20})\b")


def gives_up(failed: Call, later: Call, error: str) -> bool:
    return (
        _drops_the_filter(failed, later, error)
        or _asks_for_another_id(failed, later, error)
        or _runs_another_git_command(failed, later, error)
        or _only_quotes_the_code(failed, later)
    )


def _only_quotes_the_code(failed: Call, later: Call) -> bool:
    """It puts the code that failed into a string, as when saving it to a file, and so runs none of it."""
    return _is_mostly_a_string(later.body) and not _is_mostly_a_string(failed.body)


def _is_mostly_a_string(code: str) -> bool:
    return len(_LONG_STRING.sub("", code)) < len(code) / 2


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
