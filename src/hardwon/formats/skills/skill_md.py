"""Read and write `SKILL.md`, the file of Agent Skills."""

import json
import re
import unicodedata
from typing import Any

import yaml

from hardwon.formats.skills.sections import read_sections, write_sections
from hardwon.formats.skills.yaml_form import skill_from
from hardwon.formats.skills.yaml_values import yaml_values
from hardwon.model.problems import InvalidInputError
from hardwon.model.procedures import ProcedureText, WrittenSkill

_TYPE, _NAME = "hardwon-type", "hardwon-name"
"""In the metadata. A file that has the first holds its steps and other parts as sections."""
_WHEN = " — When to use: "
_NAME_LENGTH = 60
"""The standard allows 64, and a namesake gets a number."""
_DESCRIPTION_LENGTH = 1024
_STANDARD_FIELDS = {"license": 4096, "compatibility": 500, "allowed-tools": 4096}
"""Each with its greatest length."""
_RULE = re.compile(r"^---[ \t]*$", re.MULTILINE)
_UNSAFE_IN_QUOTES = re.compile("(?<=-)-(?=-)|[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]")
"""The standard's own reader cuts the file at `---`, even inside a value."""


def read_skill_md(text: str) -> WrittenSkill:
    before, *parts = _RULE.split(text, maxsplit=2)
    if before.strip() or len(parts) != 2:
        raise InvalidInputError("begin it with the skill's name and description, between two lines of ---")
    front, body = parts
    skill = skill_from(next(iter(yaml_values(front, first_line=before.count("\n") + 1)), {}))
    metadata = dict(skill.metadata)
    told: dict[str, Any] = {"name": metadata.pop(_NAME, skill.name), "instructions": body.strip() or skill.instructions}
    if type := metadata.pop(_TYPE, None):
        goal, _, trigger = skill.goal.partition(_WHEN)
        sections = read_sections(body)
        told |= {"type": type, "goal": goal, "trigger": None if "goal" in sections else trigger, **sections}
    return WrittenSkill.parse(dict(skill) | told | {"metadata": metadata})


def standard_name(name: str) -> str:
    """Lower-case words joined by hyphens, which is also safe as a folder's name."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).lower())
    words = "-".join(re.findall(r"[^\W_]+", plain))
    if words == name and len(name.encode()) <= 64:
        return name
    return words[:_NAME_LENGTH].rstrip("-") or "skill"


def write_skill_md(text: ProcedureText, name: str, folder: str) -> str:
    """`folder` is the name that the standard sees. The skill's own is kept in the metadata."""
    parts = {name: getattr(text, name) for name in text.parts()}
    whole = f"{text.goal}{_WHEN}{text.trigger}" if text.trigger else text.goal
    description = whole.strip()[:_DESCRIPTION_LENGTH].strip()
    if description == whole and whole.partition(_WHEN)[0] == text.goal:
        del parts["goal"], parts["trigger"]
    metadata = dict(parts.pop("metadata")) | ({} if name == folder else {_NAME: name})
    front = {"name": folder, "description": description}
    front |= {
        key: metadata.pop(key) for key, most in _STANDARD_FIELDS.items() if 0 < len(metadata.get(key, "")) <= most
    }
    body = text.instructions or ""
    if parts.pop("type") != "skill" or text.trigger or any(parts[field] for field in parts.keys() - {"instructions"}):
        metadata[_TYPE], body = text.type, write_sections(parts)
    lines = [f"{key}: {_scalar(value)}" for key, value in front.items()]
    lines += ["metadata:", *(f"  {_scalar(key)}: {_scalar(value)}" for key, value in metadata.items())] * bool(metadata)
    return "\n".join(["---", *lines, "---", "", body]).rstrip("\n") + "\n"


def _scalar(text: str) -> str:
    """On one line, and in quotes only where YAML needs them."""
    if not _UNSAFE_IN_QUOTES.search(text) and yaml.safe_dump([text], allow_unicode=True, width=2**20) == f"- {text}\n":
        return text
    return _UNSAFE_IN_QUOTES.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))
