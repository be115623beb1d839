"""Make the change that corrected one command to another command."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from hardwon.learn.advice.renaming import rename_in
from hardwon.learn.commands.tools import call_text, split_call_text
from hardwon.learn.words import SHELL_WORD, is_file, terms
from hardwon.model.occurrences import Symptom
from hardwon.programs import program_name

_MAX_WORDS = 300
_FEW_CHANGES = 2

_Api = tuple[str, dict[str, Any]]


class _Hunk(NamedTuple):
    at: int
    removed: list[str]
    added: list[str]


def merge(learned: Symptom, corrected: str, asked: str, renames: Mapping[str, str]) -> str | None:
    """`asked` with what turned the learned command into `corrected`, or None when that does not fit it."""
    failed = learned.command
    if rename_in(failed, renames) == asked:
        return rename_in(corrected, renames)
    if api := split_call_text(corrected):
        return _merge_arguments(split_call_text(failed), api, split_call_text(asked))
    words = SHELL_WORD.findall(asked)
    old, new = (_spelled_as(words, SHELL_WORD.findall(rename_in(text, renames))) for text in (failed, corrected))
    if "<<" in corrected or "<<" in asked or max(len(old), len(new), len(words)) > _MAX_WORDS:
        return None
    hunks = _essential(_hunks(old, new), terms(rename_in(learned.error, renames)))
    for hunk in reversed(hunks):  # from the end, so that the words that place a hunk are still as they were
        if hunk.removed:
            if (merged := _replace(hunk.removed, hunk.added, words)) is None:
                return None
            words = merged
        elif _find(hunk.added, words) is None:
            at = _place_for(old, hunk.at, words)
            words[at:at] = hunk.added
    return " ".join(words) if hunks else None


def _spelled_as(asked: list[str], words: list[str]) -> list[str]:
    """`/usr/bin/python3` and `python` are one program, unless it is the path that the fix changes."""
    spelled = {program_name(word): word for word in asked[:4] if program_name(word) == "python"}
    return [spelled.get(program_name(word), word) if word.startswith(("/", "python")) else word for word in words]


def _hunks(old: list[str], new: list[str]) -> list[_Hunk]:
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [_Hunk(at, old[at:end], new[start:stop]) for kind, at, end, start, stop in opcodes if kind != "equal"]


def _essential(hunks: list[_Hunk], error_terms: frozenset[str]) -> list[_Hunk]:
    """An agent changes several things at once. Then only those that the error speaks of carry over."""
    if len(hunks) <= _FEW_CHANGES:
        return hunks
    return [hunk for hunk in hunks if terms(" ".join([*hunk.removed, *hunk.added])) & error_terms]


def _place_for(old: list[str], at: int, words: list[str]) -> int:
    if at == len(old):
        return len(words)
    if at == 0 or old[at - 1] == "&&":
        return words.index("&&") + 1 if words[:1] == ["cd"] and "&&" in words else 0
    anchors = (word for word in reversed(old[:at]) if word in words and not word.startswith("-"))
    return next((words.index(anchor) + 1 for anchor in anchors), min(1, len(words)))


def _replace(removed: list[str], added: list[str], words: list[str]) -> list[str] | None:
    if (at := _find(removed, words)) is not None:
        return [*words[:at], *added, *words[at + len(removed) :]]
    present = [word for word in removed if word in words]
    if not present or any(is_file(word) for word in removed if word not in words):
        return None
    at = words.index(present[0])
    if present[0].startswith("-") and not all(word.startswith("-") or word in words for word in removed):
        return None  # the flag has another value here
    return [*words[:at], *added, *(word for word in words[at + 1 :] if word not in present)]


def _find(run: list[str], words: list[str]) -> int | None:
    return next((at for at in range(len(words)) if words[at : at + len(run)] == run), None)


def _merge_arguments(failed: _Api | None, corrected: _Api, asked: _Api | None) -> str | None:
    """An argument is changed only where the new call has the very value that failed."""
    if not failed or not asked:
        return None
    old, new, arguments = failed[1], corrected[1], dict(asked[1])
    for name in [*old, *new]:
        if old.get(name) != new.get(name):
            if asked[1].get(name) != old.get(name):
                return None
            arguments[name] = new.get(name)
    return call_text(corrected[0], {name: value for name, value in arguments.items() if name in new or name not in old})
