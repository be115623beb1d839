"""What changed between two versions of a memory."""

from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Indel

from hardwon.model.items import Version
from hardwon.model.procedures import step_line


@dataclass(frozen=True)
class Line:
    change: Literal["same", "added", "removed"]
    text: str


def between(old: Version, new: Version) -> list[Line]:
    before, after = _lines(old), _lines(new)
    found = []
    for tag, start, end, new_start, new_end in Indel.opcodes(before, after).as_list():
        found += [Line("same" if tag == "equal" else "removed", text) for text in before[start:end]]
        found += [Line("added", text) for text in after[new_start:new_end] if tag != "equal"]
    return found


def _lines(version: Version) -> list[str]:
    """Steps lose their numbers, or a step that is put in would change all that follow it."""
    content, facts = version.content, [f"Status: {version.status}"]
    if version.procedure:
        facts.append(f"Type: {version.procedure.type}")
        for number, step in enumerate(version.procedure.steps, start=1):
            content = content.replace(f"\n{number}. {step_line(step)}", f"\n• {step_line(step)}", 1)
    return [*content.split("\n"), *facts]
