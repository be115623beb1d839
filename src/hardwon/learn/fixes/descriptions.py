"""Describe an edit in one line. It begins with `#`, so that running it does nothing."""

import difflib
import json
import re

from hardwon.learn.calls.values import arguments_in
from hardwon.learn.commands.call import Call, Edit
from hardwon.learn.words import shorten, terms

_MAX_HUNKS = 2
_MAX_LINES = 400
_QUOTE_LENGTH = 160
_AMBIGUOUS = re.compile(r"(?i)(?:multiple|\d+) .{0,12}(?:occurrences|matches)|not unique")


def describe_edit(edit: Edit, error: str) -> str:
    """The places that have most to do with the error, when there are many."""
    before, after = (_code_lines(text) for text in (edit.before, edit.after))
    hunks = [
        (before[old_start:old_end], after[new_start:new_end])
        for kind, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]
    moved = next((removed for removed, added in hunks if not added and ([], removed) in hunks), None)
    if moved and len(hunks) <= _MAX_HUNKS:
        return f"# edit {_file(edit)}: {_describe_move(moved, after, error)}"
    telling = sorted(hunks, key=lambda hunk: -len(terms(" ".join([*hunk[0], *hunk[1]])) & terms(error)))
    said = [_describe_hunk(*hunk, error, is_known=bool(before)) for hunk in telling[:_MAX_HUNKS]]
    if len(hunks) > _MAX_HUNKS:
        said.append(f"and {len(hunks) - _MAX_HUNKS} more")
    return f"# edit {_file(edit)}: " + ("; ".join(said) or "change its indentation")


def describe_example(edit: Edit) -> str:
    """A small edit as one replacement, for a mistake that can be made again in any file."""
    old, new = (shorten(" ⏎ ".join(lines), 2 * _QUOTE_LENGTH) for lines in changed_span(edit))
    return f"# edit the flagged line as in {_file(edit)}: replace `{old}` with `{new}`"


def changed_span(edit: Edit) -> tuple[list[str], list[str]]:
    """The lines before and after, from the first change to the last. An insertion keeps the line below it."""
    before, after = ([" ".join(line.split()) for line in _code_lines(text)] for text in (edit.before, edit.after))
    while len(before) > 1 and len(after) > 1 and before[0] == after[0]:
        before, after = before[1:], after[1:]
    while len(before) > 1 and len(after) > 1 and before[-1] == after[-1]:
        before, after = before[:-1], after[:-1]
    return before, after


def describe_changed_arguments(failed: Call, corrected: Call) -> str | None:
    """What differs between two calls of an API. None when that is too long to be a lesson."""
    old, new = arguments_in(failed.text), arguments_in(corrected.text)
    changes = [f"with {json.dumps({key: new[key]})[1:-1]}" for key in new if new[key] != old.get(key)]
    changes += [f"without {json.dumps(key)}" for key in old if key not in new]
    told = ", and ".join(changes)
    return f"# repeat the call {told}" if 0 < len(told) <= _QUOTE_LENGTH else None


def describe_redone_edit(failed: Call, redone: Call, error: str) -> str | None:
    """What was wrong with the form of an editor's call. None when only its content was wrong."""
    if not (failed.edit and redone.edit):
        return None
    if failed.edit.replacements > 1 and redone.edit.replacements == 1 and "multiple" in error.lower():
        return "# repeat the edit with one replacement in each call"
    if _AMBIGUOUS.search(error) and len(redone.edit.before) > len(failed.edit.before):
        return "# repeat the edit with more of the surrounding lines in the text to replace"
    if error.lower().startswith("usage"):
        return f"# repeat the edit in this form: {shorten(redone.text.partition(chr(10))[0], _QUOTE_LENGTH)}"
    return None


def _file(edit: Edit) -> str:
    return shorten(edit.path, _QUOTE_LENGTH) or "the code"


def _code_lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n", _MAX_LINES)[:_MAX_LINES] if line.strip()]


def _describe_move(moved: list[str], after: list[str], error: str) -> str:
    above = after[: after.index(moved[0])][-1:]
    return f"move {_quote(moved, error)} " + (f"below {_quote(above, error)}" if above else "to the top")


def _describe_hunk(removed: list[str], added: list[str], error: str, *, is_known: bool) -> str:
    if not added:
        return f"remove {_quote(removed, error)}"
    if not removed:
        return f"{'add' if is_known else 'write'} {_quote(added, error)}"
    return f"replace {_quote(removed, error)} with {_quote(added, error)}"


def _quote(lines: list[str], error: str) -> str:
    code = [line for line in lines if not line.startswith(("#", "//"))] or lines
    first = max(range(len(code)), key=lambda number: len(terms(code[number]) & terms(error))) if len(code) > 3 else 0
    return f"`{'… ' if first else ''}{shorten(' ⏎ '.join(code[first:]), _QUOTE_LENGTH)}`"
