"""Write a memory's skills as Agent Skills folders."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from hardwon.client import Memory
from hardwon.formats.skills.skill_md import standard_name, write_skill_md
from hardwon.model.problems import ConflictError, InvalidInputError
from hardwon.model.procedures import SKILL_TYPES, Procedure


@dataclass(frozen=True)
class SkillExport:
    files: list[Path]
    left_out: int
    """The active skills that are not volunteered."""


def export_skills(memory: Memory, folder: Path, *, min_runs: int = 1) -> SkillExport:
    """`min_runs` holds for learned skills alone. No other file is touched."""
    active = [one for one in _active(memory) if not one.awaits_upgrade]
    skills = [one for one in active if one.is_volunteered and (not one.is_learned or one.runs >= min_runs)]
    _refuse_namesakes(skills)
    names: dict[str, Procedure] = {}
    # A name that is valid as it stands gets its own folder, whatever the skills' ranks are today.
    for skill in sorted(skills, key=lambda one: (standard_name(one.name) != one.name, one.name)):
        names[_free(standard_name(skill.name), names)] = skill
    files = {folder / name / "SKILL.md": write_skill_md(skill, skill.name, name) for name, skill in names.items()}
    try:
        for file in files:
            if not file.resolve().is_relative_to(folder.resolve()):
                raise InvalidInputError(f"{file} is a link that leads out of {folder}: remove it, or export elsewhere")
        for file, text in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InvalidInputError(f"{error.filename}: {error.strerror}") from None
    return SkillExport(list(files), sum(not one.is_volunteered for one in active))


def _active(memory: Memory) -> Iterator[Procedure]:
    for type in SKILL_TYPES:
        page = memory.procedures(type=type, limit=200)
        yield from page.procedures
        while page.next_cursor:
            page = memory.procedures(type=type, limit=200, cursor=page.next_cursor)
            yield from page.procedures


def _refuse_namesakes(skills: list[Procedure]) -> None:
    projects: dict[str, str] = {}
    for skill in skills:
        if (other := projects.setdefault(skill.name, skill.project)) != skill.project:
            raise ConflictError(f"skill {skill.name!r} is in the projects {other} and {skill.project}: give --project")


def _free(name: str, taken: dict[str, Procedure]) -> str:
    numbered = (f"{name[:58].rstrip('-')}-{number}" for number in count(2))
    return next(one for one in numbered if one not in taken) if name in taken else name
