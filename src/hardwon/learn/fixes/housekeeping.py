"""Recognise the changes that agents make in passing: notes, backups, commits and indentation."""

import re
from posixpath import basename

from hardwon.learn.fixes.clues import Change, Clues, Suspect
from hardwon.learn.rules import Rule, Table
from hardwon.learn.words import STOP_WORDS, is_file, mentions
from hardwon.programs import Trait

_FILE = re.compile(
    r"""\.(?:md|bak|orig|old|backup|log)$ | .~$ | ^\.(?:\w+ignore|gitattributes|editorconfig|gitkeep)$
    | ^(?:notes?|todo|changelog|changes|readme|license|authors|scratch|backups?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ABOUT_STYLE = re.compile(r"(?i)format|fmt|style|indent|space|sort|lint|hook|too long|black|prettier|\b[EW]\d{3}\b")
_ABOUT_SYNTAX = re.compile(r"(?i)syntax|pars(?:e|ing)|separator|mapping|expected|\btab|line \d+, column")
_KEEP_HISTORY: tuple[Trait, ...] = ("records", "brings_code", "undoes")
_HISTORY = r"commit|\b(?:un)?stage|tracked|\btag|\bbranch|uncommitted|dirty"

HOUSEKEEPING: Table[Suspect, bool] = Table("housekeeping", False, "It may have been meant for the error.")


def housekeeping(change: Change, clues: Clues) -> Rule[bool]:
    """Such a change fixes nothing, unless the failure's output is about it."""
    return HOUSEKEEPING.judge(Suspect(change, change.call, clues))


@HOUSEKEEPING.decides(
    fires="make ✗ error: disk full → git commit -am wip → make", spares="make ✗ error: disk full → git gc → make"
)
def keeps_history(one: Suspect) -> bool | None:
    """A commit, a new branch, a pull or a stash is no fix for a command that does not look at version control."""
    call, failed = one.call, one.clues.failed
    if not call.does("is_version_control") or not any(map(call.does, _KEEP_HISTORY)):
        return None
    is_about_it = failed.program == call.program or re.search(rf"(?i)\b{call.program}\b|{_HISTORY}", one.clues.output)
    files = () if call.does("records") else filter(is_file, call.operands[1:])
    return not (is_about_it or any(mentions(one.clues.error, basename(file)) for file in files))


@HOUSEKEEPING.decides(
    fires="make ✗ error: disk full → edit app.py: x  = 1 => x = 1 → make",
    spares="make ✗ error: disk full → edit app.py: x = 1 => x = 2 → make",
)
def changes_white_space(one: Suspect) -> bool | None:
    """Indentation answers only a complaint about style or syntax."""
    if not (edit := one.call.edit) or not edit.before or edit.before.split() != edit.after.split():
        return None
    return not _ABOUT_STYLE.search(one.clues.output) and not _ABOUT_SYNTAX.search(one.clues.output)


@HOUSEKEEPING.rule(
    True,
    fires="make ✗ error: disk full → gh issue create -t 'the disk is full and it is in the way' → make",
    spares="make ✗ error: disk full → gh cache delete --all → make",
)
def sends_prose(one: Suspect) -> bool:
    """A pull request, a comment or a report speaks of the error, and changes nothing that the command reads."""
    is_other_tool = not one.call.writes and one.call.program != one.clues.failed.program and not one.call.body
    return is_other_tool and any(sum(word in STOP_WORDS for word in arg[:2000].split()) > 3 for arg in one.call.args)


@HOUSEKEEPING.rule(
    True,
    fires="make ✗ error: disk full → touch NOTES.md → make",
    spares="make ✗ error: NOTES.md is missing → touch NOTES.md → make",
)
def keeps_notes(one: Suspect) -> bool:
    """Notes, logs and backups are read by nothing, unless the failure names them."""
    made = one.call.writes or (one.call.operands[-1:] if one.call.program in ("cp", "touch", "mkdir") else ())
    names = [part for path in made for part in path.split("/") if _FILE.search(part)]
    return bool(names) and not any(name in one.clues.output or name in one.clues.failed.text for name in names)
