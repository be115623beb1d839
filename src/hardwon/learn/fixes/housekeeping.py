"""Recognise the changes that agents make in passing: notes, backups, commits, formatting and preferences."""

import re

from hardwon.learn.commands.call import Call
from hardwon.learn.words import terms, vocabulary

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
_SETTING_VERBS = vocabulary("config configure conf propset")


def is_housekeeping(call: Call, failed: Call, output: str) -> bool:
    """Such a change fixes nothing, unless the failure's output is about it."""
    if call.program in _VERSION_CONTROL and ({*call.operands[:1]} & _RECORDING or {"-b", "-c"} & {*call.args[1:2]}):
        is_about_it = re.search(rf"(?i)\b{call.program}\b|commit|stage|tracked|\btag", output)
        return call.operands[:1] == ("notes",) or not (failed.program == call.program or is_about_it)
    if _FORMATS.search(call.text[:100]) and call.program != failed.program:
        return not _ABOUT_STYLE.search(f"{failed.text} {output}")
    if call.edit and call.edit.before and call.edit.before.split() == call.edit.after.split():
        return not _ABOUT_STYLE.search(output) and not _ABOUT_SYNTAX.search(output)
    if _ANNOTATES.search(call.text[:300]):
        return not re.search(r"(?i)comment|label|annotat|description", output)
    made = call.writes or (call.operands[-1:] if call.program in ("cp", "touch", "mkdir") else ())
    names = [part for path in made for part in path.split("/") if _FILE.search(part)]
    return bool(names) and not any(name in output or name in failed.text for name in names)


def setting_of(call: Call) -> str | None:
    """The name of the setting that a `config` command changes."""
    operands = [operand for operand in call.operands if operand != "set"]
    return operands[1] if len(operands) > 1 and operands[0].lower() in _SETTING_VERBS else None


def is_idle_setting(call: Call, known: frozenset[str]) -> bool:
    """It changes a setting that nothing known about the failure speaks of."""
    return setting_of(call) is not None and not terms(" ".join(call.operands[1:])) & known
