"""Read skills that are written as YAML: one, a list, or a document each."""

import json
import re
from typing import Any

from hardwon.formats.skills.yaml_values import yaml_values
from hardwon.model.problems import InvalidInputError
from hardwon.model.procedures import ProcedureStep, WrittenSkill

_OTHER_NAMES = {"description": "goal", "when_to_use": "trigger"}
_LISTS = ("steps", "examples", "prerequisites", "precautions", "skills_required")
_KEY = re.compile(r"^([ -]{0,8})[\"']?([\w -]{1,16})[\"']?:", re.MULTILINE)


def read_yaml_skills(text: str) -> list[WrittenSkill]:
    listed = [one for document in yaml_values(text) for one in _listed(document)]
    if not listed:
        raise InvalidInputError("it holds no skill; write its name, description and steps")
    skills = [skill_from(one, f"skill {at}: " if len(listed) > 1 else "") for at, one in enumerate(listed, start=1)]
    names = set()
    for skill in skills:
        if (skill.project, skill.name) in names:
            raise InvalidInputError(f"name: two skills are named {skill.name!r}")
        names.add((skill.project, skill.name))
    return skills


def looks_like_skills(text: str) -> bool:
    """By its outermost keys, so that a broken skill is told from a Helm template, which is broken YAML too."""
    keys = [(len(indent), _spelled(key)) for indent, key in _KEY.findall(text) if _spelled(key) != "skills"]
    depth = min((indent for indent, _ in keys), default=0)
    outermost = {key for indent, key in keys if indent == depth}
    return "when_to_use" in outermost or bool(outermost & {"description", "goal"} and "steps" in outermost)


def skill_from(written: object, where: str = "") -> WrittenSkill:
    """A field that a skill does not have is kept in its metadata."""
    if not isinstance(written, dict):
        raise InvalidInputError(f"{where}write a skill as fields: name, description and steps")
    fields: dict[str, Any] = {}
    others = {}
    for key, value in written.items():
        field = _OTHER_NAMES.get(_spelled(key), _spelled(key))
        if field in fields:
            raise InvalidInputError(f"{where}{key}: another field says the same; keep one")
        if field not in (*WrittenSkill.parts(), "name", "project"):
            others[key] = value
        fields[field] = _lines(value) if field in _LISTS else value
    for field, name in (("name", "name"), ("goal", "description")):
        if not fields.get(field):
            raise InvalidInputError(f"{where}{name}: a skill needs one")
    if isinstance(metadata := fields.get("metadata") or {}, dict):
        fields["metadata"] = {key: _as_text(value) for key, value in (others | metadata).items() if value is not None}
    return WrittenSkill.parse(fields, where)


def _listed(document: Any) -> list[Any]:
    if isinstance(document, dict) and document.keys() == {"skills"}:
        document = document["skills"]
    return document if isinstance(document, list) else [document]


def _spelled(key: str) -> str:
    return re.sub("[ -]", "_", key.strip().lower())


def _lines(value: Any) -> Any:
    if isinstance(value, str):
        return [value] if value else []
    return [_line(item) for item in value] if isinstance(value, list) else value


def _line(item: Any) -> Any:
    """Without quotes, YAML takes `Apply: make install` for a mapping."""
    if isinstance(item, dict) and len(item) == 1:
        [(label, text)] = item.items()
        if label not in ProcedureStep.model_fields and isinstance(text, str):
            return f"{label}: {text}"
    return item


def _as_text(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
