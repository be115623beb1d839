"""Recognise the changes that agents make in passing: notes, backups, commits, formatting and preferences."""

import re
from posixpath import basename

from hardwon.learn.fixes.clues import Change, Clues, Suspect
from hardwon.learn.rules import Rule, Table
from hardwon.learn.words import mentions, vocabulary

_FILE = re.compile(
    r"""\.(?:md|bak|orig|old|backup|log)$ | ~$ | ^\.(?:\w+ignore|gitattributes|editorconfig|gitkeep)$
    | ^(?:notes?|todo|changelog|changes|readme|license|authors|scratch|backups?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FORMATS = re.compile(r"(?:^| )(?:\w{0,6}fmt|black|isort|prettier|clang-format|ruff format)(?: |$)")
_ABOUT_STYLE = re.compile(r"(?i)format|fmt|style|indent|space|sort|lint|hook|too long|black|prettier|\b[EW]\d{3}\b")
_ABOUT_SYNTAX = re.compile(r"(?i)syntax|pars(?:e|ing)|separator|mapping|expected|\btab|line \d+, column")
_ANNOTATES = re.compile(r"(?i)\bcomment on \w")
_VERSION_CONTROL = vocabulary("git hg svn jj")
_RECORDING = vocabulary("add commit ci tag branch bookmark notes push")


HOUSEKEEPING: Table[Suspect, bool] = Table("housekeeping", False, "It may have been meant for the error.")


def housekeeping(change: Change, clues: Clues) -> Rule[bool]:
    """Such a change fixes nothing, unless the failure's output is about it."""
    call = change.call
    if call.program == "mkdir" and call.operands:  # a folder is what it was made to hold
        folder = call.operands[-1].rstrip("/")
        held = (other for other in change.step.calls if other is not call and f" {folder}/" in other.text)
        call = next(held, call) if not mentions(clues.output, basename(folder)) else call
    return HOUSEKEEPING.judge(Suspect(change, call, clues))


@HOUSEKEEPING.decides()
def records_the_work(one: Suspect) -> bool | None:
    """A commit, a tag or a new branch changes nothing for a command that does not look at them."""
    call = one.call
    if call.program not in _VERSION_CONTROL or not (
        {*call.operands[:1]} & _RECORDING or {"-b", "-c"} & {*call.args[1:2]}
    ):
        return None
    is_about_it = re.search(rf"(?i)\b{call.program}\b|commit|stage|tracked|\btag", one.clues.output)
    return call.operands[:1] == ("notes",) or not (one.clues.failed.program == call.program or is_about_it)


@HOUSEKEEPING.decides()
def formats(one: Suspect) -> bool | None:
    """A formatter answers only a complaint about style."""
    if not _FORMATS.search(one.call.text[:100]) or one.call.program == one.clues.failed.program:
        return None
    return not _ABOUT_STYLE.search(f"{one.clues.failed.text} {one.clues.output}")


@HOUSEKEEPING.decides()
def changes_white_space(one: Suspect) -> bool | None:
    """Indentation answers only a complaint about style or syntax."""
    if not (edit := one.call.edit) or not edit.before or edit.before.split() != edit.after.split():
        return None
    return not _ABOUT_STYLE.search(one.clues.output) and not _ABOUT_SYNTAX.search(one.clues.output)


@HOUSEKEEPING.decides()
def annotates(one: Suspect) -> bool | None:
    """A comment on a table changes nothing that a query needs."""
    if not _ANNOTATES.search(one.call.text[:300]):
        return None
    return not re.search(r"(?i)comment|label|annotat|description", one.clues.output)


@HOUSEKEEPING.rule(True)
def keeps_notes(one: Suspect) -> bool:
    """Notes, logs and backups are read by nothing, unless the failure names them."""
    made = one.call.writes or (one.call.operands[-1:] if one.call.program in ("cp", "touch", "mkdir") else ())
    names = [part for path in made for part in path.split("/") if _FILE.search(part)]
    return bool(names) and not any(name in one.clues.output or name in one.clues.failed.text for name in names)
