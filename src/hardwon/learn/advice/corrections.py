"""Make the change that corrected one command to another command."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from hardwon.learn.advice.renaming import rename_in
from hardwon.learn.commands.tools import call_text, split_call_text
from hardwon.learn.words import is_file

_WORD = re.compile(r"""(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\S)+""", re.DOTALL)
_MAX_WORDS = 300


def merge(failed: str, corrected: str, asked: str, renames: Mapping[str, str]) -> str | None:
    """`asked` with what turned `failed` into `corrected`, or None when that does not fit it."""
    if rename_in(failed, renames) == asked:
        return rename_in(corrected, renames)
    if api := split_call_text(corrected):
        return _merge_arguments(split_call_text(failed), api, split_call_text(asked))
    if "<<" in corrected or "<<" in asked:
        return None
    old, new = (_WORD.findall(rename_in(text, renames)) for text in (failed, corrected))
    words = _WORD.findall(asked)
    if max(len(old), len(new), len(words)) > _MAX_WORDS:
        return None
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "insert":
            at = _place_for(old, old_start, words)
            words[at:at] = [] if _find(new[new_start:new_end], words) is not None else new[new_start:new_end]
        elif kind != "equal":
            if (merged := _replace(old[old_start:old_end], new[new_start:new_end], words)) is None:
                return None
            words = merged
    return " ".join(words)


def _place_for(old: list[str], at: int, words: list[str]) -> int:
    if at == len(old):
        return len(words)
    if at == 0:
        return words.index("&&") + 1 if words[:1] == ["cd"] and "&&" in words else 0
    if old[at - 1] == "&&":
        return words.index("&&") + 1 if "&&" in words else 0
    for anchor in reversed(old[:at]):
        if anchor in words and not (anchor.startswith("-") and anchor != old[at - 1]):
            after = words.index(anchor) + 1
            return after + (
                anchor.startswith("--")
                and after < len(words)
                and old[at].startswith("-") > words[after].startswith("-")
            )
    return words.index(old[at]) if old[at] in words else min(1, len(words))


def _replace(removed: list[str], added: list[str], words: list[str]) -> list[str] | None:
    if (at := _find(removed, words)) is not None:
        return [*words[:at], *added, *words[at + len(removed) :]]
    present = [word for word in removed if word in words]
    if not present or any(is_file(word) for word in removed if word not in words):
        return None
    at = words.index(present[0])
    rest = words[at + 1 :]
    has_other_value = len(removed) > 1 and present[0].startswith("-") and not removed[1].startswith("-")
    if has_other_value and rest and rest[0] not in removed and not rest[0].startswith("-"):
        rest = rest[1:]
    return [*words[:at], *added, *(word for word in rest if word not in present)]


def _find(run: list[str], words: list[str]) -> int | None:
    return next((at for at in range(len(words)) if words[at : at + len(run)] == run), None)


_Api = tuple[str, dict[str, Any]]


def _merge_arguments(failed: _Api | None, corrected: _Api, asked: _Api | None) -> str | None:
    """An argument is changed only where the new call has the very value that failed."""
    if not failed or not asked:
        return None
    old, new, arguments = failed[1], corrected[1], dict(asked[1])
    for name in [*old, *new]:
        if old.get(name) != new.get(name):
            if asked[1].get(name) != old.get(name):
                return None
            arguments.pop(name, None) if name not in new else arguments.update({name: new[name]})
    return call_text(corrected[0], arguments)
