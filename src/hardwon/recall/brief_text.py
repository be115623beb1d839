"""Put a brief's fields into words."""

from collections.abc import Iterator, Sequence
from typing import get_args

from hardwon.model.briefs import Brief, BriefEntry, BriefPart
from hardwon.model.work import STATES, EarlierWork
from hardwon.recall.quoting import marked, quoted


def text_of(brief: Brief, opening: str) -> str:
    """Empty if there is nothing to say."""
    lines = [*_advice(brief), *work_lines([one for one in brief.earlier_work if one.is_close])]
    return marked([opening, *lines]) if lines else ""


def work_lines(entries: Sequence[EarlierWork]) -> Iterator[str]:
    if entries:
        yield "Earlier work (dated accounts to read, not steps to repeat):"
    for one in entries:
        yield f"- {one.timestamp:%Y-%m-%d}, {STATES[one.state]}: {''.join(quoted(one.request)).strip()}"
        yield from quoted(one.conclusion)
        changed = f"Changed {', '.join(one.files)}. " * bool(one.files)
        yield from quoted(f"{changed}{one.warning and f'({one.warning}) '}The rest: mem show {one.id}")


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
    if brief.left_out:
        yield f"({brief.left_out} {'more ' * any(parts.values())}left out)"
