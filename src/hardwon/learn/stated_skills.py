"""Read a record that states a skill: `SKILL: name`, a description, and labelled sections."""

import re
import textwrap
from collections.abc import Iterator

from hardwon.model.evidence import Record
from hardwon.model.problems import InvalidInputError
from hardwon.model.procedures import WrittenSkill

_OPENING = re.compile(r"[\s\ufeff]{0,20}skill:[ \t]*", re.IGNORECASE)
_FIELDS = {
    "description": "goal",
    "when to use": "trigger",
    "outcome": "outcome",
    "steps": "steps",
    "example": "examples",
    "examples": "examples",
    "prerequisites": "prerequisites",
    "precautions": "precautions",
}
_LABEL = re.compile(r"(?:#{1,6} )?\*{0,2}([A-Za-z][A-Za-z _]{1,30}?)\*{0,2}(?::\*{0,2}(.*)|$)")
_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)])[ \t]+")


def stated_skill(record: Record) -> WrittenSkill | None:
    if record.role != "system" or not (opening := _OPENING.match(record.text)):
        return None
    text = record.text[opening.end() :].replace("\xa0", " ")  # as copied from a web page
    name, *lines = [line.rstrip() for line in text.splitlines()] or [""]
    if "SKILL" not in opening[0] and len(name.split()) != 1:
        return None  # a prompt may well begin "Skill: writing reports"
    if not name.strip():
        raise InvalidInputError("name: write the skill's name after SKILL:")
    parts = _sections(textwrap.dedent("\n".join(lines)).split("\n"))
    texts = {field: "\n".join(parts.pop(field, [])).strip() for field in ("goal", "trigger", "outcome", "instructions")}
    description, _, more = texts["goal"].partition("\n\n")
    texts |= {"goal": description or name.strip(), "instructions": f"{more}\n\n{texts['instructions']}".strip()}
    return WrittenSkill.parse({"name": name.strip(), **texts, **{field: _items(part) for field, part in parts.items()}})


def _sections(lines: list[str]) -> dict[str, list[str]]:
    """A section with a label of its own is kept, as instructions."""
    parts: dict[str, list[str]] = {}
    field = "goal"
    for previous, (line, is_fenced) in zip(["", *lines], _fencing(lines), strict=False):
        label = None if is_fenced else _LABEL.match(line)
        if label and (known := _FIELDS.get(label[1].lower().replace("_", " ").strip())):
            field, line = known, (label[2] or "").strip()
        elif label and label[2] is not None and not previous.strip() and (field != "goal" or not label[2]):
            field = "instructions"
        parts.setdefault(field, []).append(line)
    return parts


def _items(lines: list[str]) -> list[str]:
    """Without bullets, each line or fenced block is an item. With them, other lines continue the one above."""
    lines = textwrap.dedent("\n".join(lines)).strip("\n").split("\n")
    has_bullets = any(_BULLET.match(line) for line, is_fenced in _fencing(lines) if not is_fenced)
    items: list[list[str]] = []
    was_fenced = False
    for line, is_fenced in _fencing(lines):
        bullet = None if is_fenced else _BULLET.match(line)
        if bullet or not items or not (has_bullets or (is_fenced and was_fenced)):
            items.append([])
        if has_bullets or not line.startswith("```"):
            items[-1].append(line[bullet.end() if bullet else 0 :])
        was_fenced = is_fenced
    texts = (
        f"{item[0]}\n{textwrap.dedent(chr(10).join(item[1:]))}" if has_bullets else "\n".join(item) for item in items
    )
    return [text.strip() for text in texts if text.strip()]


def _fencing(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it belongs to a fenced block."""
    is_open = False
    for line in lines:
        is_fence = line.lstrip().startswith("```") and line.count("```") == 1
        yield line, is_open or is_fence
        is_open ^= is_fence
