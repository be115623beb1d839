"""Read a record that states a skill: `SKILL: name`, a description, and labelled sections."""

import re
import textwrap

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
    name, *lines = record.text[opening.end() :].splitlines() or [""]
    if not name.strip():
        raise InvalidInputError("name: write the skill's name after SKILL:")
    parts = _sections(lines)
    texts = {field: "\n".join(parts.pop(field, [])).strip() for field in ("goal", "trigger", "outcome", "instructions")}
    description, _, more = texts["goal"].partition("\n\n")
    texts |= {"goal": description or name.strip(), "instructions": f"{more}\n\n{texts['instructions']}".strip()}
    return WrittenSkill.parse({"name": name.strip(), **texts, **{field: _items(part) for field, part in parts.items()}})


def _sections(lines: list[str]) -> dict[str, list[str]]:
    """A section with a label of its own is kept, as instructions."""
    parts: dict[str, list[str]] = {}
    field, is_fenced = "goal", False
    for previous, line in zip(["", *lines], lines, strict=False):
        is_fenced ^= line.lstrip().startswith("```")
        label = None if is_fenced else _LABEL.match(line.rstrip())
        if label and (known := _FIELDS.get(label[1].lower().replace("_", " ").strip())):
            field, line = known, (label[2] or "").strip()
        elif label and label[2] is not None and not previous.strip() and (field != "goal" or not label[2]):
            field = "instructions"
        parts.setdefault(field, []).append(line)
    return parts


def _items(lines: list[str]) -> list[str]:
    """Without bullets, each line is an item. With them, other lines continue the one above."""
    lines = textwrap.dedent("\n".join(lines)).strip("\n").split("\n")
    if not any(map(_BULLET.match, lines)):
        return [line.strip() for line in lines if line.strip() and not line.startswith("```")]
    items: list[list[str]] = []
    for line in lines:
        if (bullet := _BULLET.match(line)) or not items:
            items.append([line[bullet.end() if bullet else 0 :]])
        else:
            items[-1].append(line)
    return [f"{first}\n{textwrap.dedent(chr(10).join(rest))}".strip() for first, *rest in items]
