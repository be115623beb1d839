"""Put a brief's fields into words."""

from collections.abc import Iterator, Sequence
from typing import get_args

from hardwon.learn.recalled import MARK
from hardwon.model.briefs import BYTES_PER_TOKEN, Brief, BriefEntry, BriefPart, LikelyFile
from hardwon.model.work import STATES, EarlierWork
from hardwon.recall.commands import command_lines
from hardwon.recall.quoting import marked, quoted


def text_of(brief: Brief, opening: str) -> str:
    """Empty if there is nothing to say."""
    close = [one for one in brief.earlier_work if one.is_close]
    lines = [*_advice(brief), *work_lines(close), *_files(brief.files), *command_lines(brief.commands)]
    return marked([opening, *lines]) if lines else ""


def is_within(brief: Brief, max_tokens: int) -> bool:
    return len(brief.model_dump_json().encode()) <= max_tokens * BYTES_PER_TOKEN


def retold(brief: Brief, max_tokens: int) -> Brief:
    """Its fields have changed since its text was made. If warnings have made it too long, its last entries go."""
    opening = brief.text.partition("\n")[0].removeprefix(MARK).strip()
    while True:
        brief = brief.model_copy(update={"text": text_of(brief, opening)})
        last = next((field for field, value in reversed(list(brief)) if isinstance(value, list) and value), None)
        if not last or is_within(brief, max_tokens):
            return brief
        left_out = brief.left_out + (last in get_args(BriefPart))
        brief = brief.model_copy(update={last: getattr(brief, last)[:-1], "left_out": left_out})


def work_lines(entries: Sequence[EarlierWork]) -> Iterator[str]:
    if entries:
        yield "Earlier work (dated accounts to read, not steps to repeat):"
    for one in entries:
        yield f"- {one.timestamp:%Y-%m-%d}, {STATES[one.state]}: {''.join(quoted(one.request)).strip()}"
        yield from quoted(one.conclusion)
        changed = f"Changed {', '.join(one.files)}. " * bool(one.files)
        yield from quoted(f"{changed}{one.warning and f'({one.warning}) '}The rest: mem show {one.id}")


def _files(files: Sequence[LikelyFile]) -> Iterator[str]:
    if likely := [one.path for one in files if one.is_likely]:
        yield "Where the work probably is (a guess from earlier tasks, best first):"
        yield from (f"- {''.join(quoted(path)).strip()}" for path in likely)


def _advice(brief: Brief) -> Iterator[str]:
    parts: dict[str, list[BriefEntry]] = {part: getattr(brief, part) for part in get_args(BriefPart)}
    sections = {part.capitalize(): [entry for entry in entries if not entry.recurs] for part, entries in parts.items()}
    for heading, entries in {
        "Errors that keep coming back": [one for one in brief.fixes if one.recurs],
        **sections,
    }.items():
        yield from [f"{heading}:"] if entries else []
        for entry in entries:
            yield f"- {quoted(entry.title)[0].lstrip('# ')}"
            yield from quoted(entry.content) * (entry.content != entry.title)
            yield from quoted(entry.warning and f"({entry.warning})")
    if brief.left_out:
        yield f"({brief.left_out} {'more ' * any(parts.values())}left out)"
