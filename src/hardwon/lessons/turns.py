"""The turns in which a person spoke: their prompts, and their reasons for refusing a call."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from hardwon.learn import tool_name
from hardwon.learn.recalled import without_recalled
from hardwon.learn.words import shorten
from hardwon.lessons.own_words import own_words
from hardwon.model.evidence import Record
from hardwon.programs import known

_REFUSAL = "The user doesn't want to proceed with this tool use."
_REASON = "To tell you how to proceed, the user said:\n"
NO_PERSONS = (
    "The user wants to clarify",
    "This session is being continued",
    "Stop hook feedback",
    "Base directory for",
)
"""Claude Code writes these in the person's name."""
_CONTEXT_LENGTH = 200
_SHORTEST_SENTENCE = 5
"""In the characters of Chinese or Japanese, which put no space between words."""


@dataclass(frozen=True)
class Turn:
    position: int
    at: datetime
    words: str
    """Without what they pasted."""
    context: str = ""
    """What the person answered: the call that they refused, or the end of what the agent had said."""
    is_refusal: bool = False
    follows_edits: bool = False
    """The agent had changed files by then."""


class TurnReader:
    """As a run grows, only its new records are read."""

    def __init__(self) -> None:
        self._records = 0
        self._has_edited = False

    def read(self, run_id: str | None, records: Sequence[Record]) -> Iterator[Turn]:
        """The turns that it has not given before."""
        start, self._records = self._records, len(records)
        for index, record in enumerate(records[start:], start):
            if turn := turn_of(run_id, record, records[index - 1] if index else None):
                yield replace(turn, follows_edits=self._has_edited)
            elif record.role == "tool_result" and not self._has_edited:
                self._has_edited = known().tools.get(tool_name(record.tool or "")) == "editor"


def turn_of(run_id: str | None, record: Record, before: Record | None) -> Turn | None:
    """None for a single word too, which teaches nothing."""
    words = words_of(run_id, record)
    if " " not in words and sum(map(_is_wide, words)) < _SHORTEST_SENTENCE:
        return None
    at, is_refusal = record.timestamp or datetime.now(UTC), record.role == "tool_result"
    context = shorten(f"{record.tool}: {record.command}", _CONTEXT_LENGTH) if is_refusal else _last_words(before)
    return Turn(record.source_position or 0, at, words, context, is_refusal)


def words_of(run_id: str | None, record: Record) -> str:
    """Empty if no person wrote any of it."""
    said = record.text if record.role == "user" else _reason(run_id, record)
    return "" if said.lstrip().startswith(NO_PERSONS) else own_words(said)


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"


def _last_words(before: Record | None) -> str:
    if before is None or before.role != "assistant":
        return ""
    said = " ".join(without_recalled(before.text[-4 * _CONTEXT_LENGTH :]).split())
    return said if len(said) <= _CONTEXT_LENGTH else f"…{said[-_CONTEXT_LENGTH:]}"


def _reason(run_id: str | None, record: Record) -> str:
    """Any tool could print these words. In Claude Code's log, only a call that never ran has no verdict."""
    never_ran = (run_id or "").startswith("claude-code:") and record.is_error is None and record.exit_code is None
    is_refusal = record.role == "tool_result" and never_ran and record.text.startswith(_REFUSAL)
    return record.text.partition(_REASON)[2] if is_refusal else ""
