"""Keep a project's standing advice in one marked block of an instruction file."""

from dataclasses import dataclass
from pathlib import Path

from hardwon.checkouts.folders import checkout_for
from hardwon.client import Memory
from hardwon.formats.advice_block import BEGIN, END, HEADINGS, entry_text
from hardwon.importing.marked_files import MarkedFile
from hardwon.model.briefs import BYTES_PER_TOKEN, Brief, BriefRequest

_REPLY_TO_BLOCK = 5
"""A reply holds each entry up to four times, with its id."""
_REPLY_FRAME = 200
_MOST_TOKENS = 50_000
"""Of a block, so that the file can still be read as instructions."""


@dataclass(frozen=True)
class Written:
    entries: int
    left_out: int
    has_changed: bool


def write_advice(memory: Memory, file: Path, project: str, max_tokens: int) -> Written:
    tokens = min(BriefRequest.parse({"max_tokens": max_tokens}).max_tokens, _MOST_TOKENS)
    checkout = checkout_for(project, file.parent)
    brief = memory.brief(project=project, max_tokens=tokens * _REPLY_TO_BLOCK + _REPLY_FRAME, checkout=checkout)
    entries = _entries(brief)
    kept = _first_within(entries, tokens * BYTES_PER_TOKEN)
    old = MarkedFile.read(file, str(file), may_be_missing=True)
    new = old.with_block(_block(kept)) if kept or old.blocks() else old
    if new != old:
        new.save(file)
    return Written(len(kept), brief.left_out + len(entries) - len(kept), new != old)


def _entries(brief: Brief) -> list[tuple[str, str]]:
    """Each with its heading. What people taught comes first."""
    return [
        (heading, entry_text(part, one.title, one.content))
        for heading, parts in HEADINGS.items()
        for part in parts
        for one in getattr(brief, part)
    ]


def _first_within(entries: list[tuple[str, str]], room: int) -> list[tuple[str, str]]:
    for number, (_, text) in enumerate(entries):
        if (room := room - len(text.encode())) < 0:
            return entries[:number]
    return entries


def _block(entries: list[tuple[str, str]]) -> list[str]:
    """Sorted, so that the file changes when the advice does, and not when its ranking does."""
    sections = {heading: "".join(sorted(text for own, text in entries if own == heading)) for heading in HEADINGS}
    body = "".join(f"\n{heading}\n\n{text}" for heading, text in sections.items() if text)
    return [BEGIN, *(body.split("\n") if body else ()), END]
