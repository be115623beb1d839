"""A skill's parts as sections of Markdown, which a person can edit and which read back the same."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from hardwon.model.procedures import ProcedureStep

_TEXTS = {"goal": "Purpose", "trigger": "When to use", "outcome": "Outcome"}
_HEADINGS = {
    **_TEXTS,
    "prerequisites": "Prerequisites",
    "skills_required": "Skills required",
    "steps": "Steps",
    "precautions": "Precautions",
    "examples": "Examples",
    "instructions": "Instructions",
}
_FIELDS = {f"## {heading}".lower(): field for field, heading in _HEADINGS.items()}
_BULLET = re.compile(r"(?:[-*]|\d{1,3}[.)]) ")
_DETAIL = re.compile(r"[-*] (How|When|Only if|Optional)(?:: ?| *$)")
_FENCE = re.compile("`{3,}")
_LIKE_CODE = re.compile(r"[a-z./$~#>*`-]|\d+[.)] ")
"""A sentence begins with a capital. The rest is a command, or would be taken for Markdown."""


def write_sections(parts: dict[str, Any]) -> str:
    sections = []
    for field, heading in _HEADINGS.items():
        if not (part := parts.get(field)):
            continue
        if field == "steps":
            part = "\n".join(_item(f"{number}. ", _step(step)) for number, step in enumerate(part, start=1))
        elif field in _TEXTS:
            part = _item("- ", _block(part)) if _block(part) != part or part[0] in "#-*0123456789" else part
        elif field != "instructions":
            part = "\n".join(_item("- ", _block(line, is_code=field == "examples")) for line in part)
        sections.append(f"## {heading}\n\n{part}")
    return "\n\n".join(sections)


def read_sections(body: str) -> dict[str, Any]:
    """Whatever stands under another heading, or none, is kept as instructions."""
    found: dict[str, list[str]] = {}
    field, is_rest = "instructions", False
    for line in body.split("\n"):
        if not is_rest and line.startswith("## "):
            known = _FIELDS.get(line.rstrip().lower())
            field, is_rest = known or "instructions", known == "instructions"
            if known:
                continue
        found.setdefault(field, []).append(line)
    parts: dict[str, Any] = {"instructions": "\n".join(found.pop("instructions", [])).strip()}
    for field, lines in found.items():
        items = [_read_step(item) if field == "steps" else _text(item) for item in _items(lines)]
        parts[field] = "\n".join(map(str, items)) if field in _TEXTS else items
    return parts


def _step(step: ProcedureStep) -> str:
    conditions = [step.conditions] if isinstance(step.conditions, str) else step.conditions
    details = [("Only if" if isinstance(step.conditions, str) else "When", text) for text in conditions]
    details += [("How", step.description)] if step.description else []
    lines = [
        _block(step.action, is_code=bool(_LIKE_CODE.match(step.action))),
        *([] if step.required else ["- Optional"]),
    ]
    for label, text in details:
        block = _block(text)
        lines.append(_item("- ", f"{label}:{' ' if block == text else chr(10)}{block}"))
    return "\n".join(lines)


def _block(text: str, *, is_code: bool = False) -> str:
    if not (is_code or "\n" in text or text != text.strip() or _FENCE.match(text)):
        return text
    fence = "`" * (max(map(len, _FENCE.findall(text)), default=2) + 1)
    return f"{fence}\n{text}\n{fence}"


def _item(bullet: str, text: str) -> str:
    first, *rest = text.split("\n")
    return "\n".join([bullet + first, *(line and " " * len(bullet) + line for line in rest)])


def _items(lines: Sequence[str]) -> Iterator[list[str]]:
    """Each without its bullet and its indent."""
    item: list[str] = []
    indent = ""
    for line in lines:
        if bullet := _BULLET.match(line):
            yield from [item] if item else []
            item, indent = [line[bullet.end() :]], " " * bullet.end()
        elif item or line.strip():
            item.append(line.removeprefix(indent))
    yield from [item] if item else []


def _fenced_lines(lines: Sequence[str]) -> int:
    """How many lines the fenced block at the start takes."""
    fence = _FENCE.match(lines[0]) if lines else None
    return next((at + 1 for at, line in enumerate(lines) if at and line.rstrip() == fence[0]), 0) if fence else 0


def _text(lines: Sequence[str]) -> str:
    lines = lines if lines[0].strip() else lines[1:]
    end = _fenced_lines(lines)
    if end and not "".join(lines[end:]).strip():
        return "\n".join(lines[1 : end - 1])
    return "\n".join(lines).strip()


def _read_step(lines: list[str]) -> dict[str, Any]:
    after = max(_fenced_lines(lines), 1)
    end = next((at for at in range(after, len(lines)) if _DETAIL.match(lines[at])), len(lines))
    step: dict[str, Any] = {"action": _text(lines[:end]), "conditions": []}
    remarks = []
    for first, *rest in _items(lines[end:]):
        detail = _DETAIL.match(f"- {first}")
        text = _text([first[detail.end() - 2 if detail else 0 :], *rest])
        match detail and detail[1]:
            case "Optional":
                step["required"] = False
            case "Only if" if not step["conditions"]:
                step["conditions"] = text
            case "When" if isinstance(step["conditions"], list):
                step["conditions"].append(text)
            case _:
                remarks.append(text)
    return step | {"description": "\n".join(remarks)}
