"""Find what there is to say before a task."""

from collections.abc import Callable
from typing import Any

from hardwon.advising.advice import Advice, Ask, ends_of, marked

SECTIONS = {
    "corrections": "Correction",
    "patterns": "Pattern",
    "learnings": "Learning",
    "procedures": "Procedure",
    "fixes": "Fix",
    "decisions": "Decision",
}

_BRIEF_TOKENS = 2000
_STANDING_TOKENS = 6000
"""Of the whole reply, which holds each lesson three times. What is shown has a bound of its own."""


def brief_for(ask: Ask, task: str | None, project: str | None, run_id: str | None) -> Any:
    """Without a task, the project's standing advice."""
    tokens = _BRIEF_TOKENS if task else _STANDING_TOKENS
    return ask("brief", task=task and ends_of(task), project=project, max_tokens=tokens, run_id=run_id)


def memories_in(brief: dict[str, Any], is_known: Callable[[str, str, str], bool] = lambda *_: False) -> list[Advice]:
    """The most pressing first. `is_known` takes an entry's section, title and content."""
    entries = [
        (label, one)
        for section, label in SECTIONS.items()
        for one in brief[section]
        if not is_known(section, one["title"], one["content"])
    ]
    entries.sort(key=lambda entry: (not entry[1].get("recurs"), entry[0] != "Correction"))
    return [_of_entry(label, one) for label, one in entries]


def _of_entry(label: str, entry: dict[str, Any]) -> Advice:
    id, title, content = entry["id"], entry["title"], entry["content"]
    if label == "Correction" and content.startswith(title.removesuffix("…")):  # the title is its first words
        title, content = content, ""
    if warning := entry.get("warning"):
        content = f"{content}\n({warning})".lstrip()
    is_rule = label == "Correction"  # it needs no id, and so many more fit
    return Advice("brief", marked(title if is_rule else f"{label} {id}: {title}", content), (id,), id, is_rule=is_rule)
