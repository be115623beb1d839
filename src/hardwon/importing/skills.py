"""Bring skill files into a memory."""

import re
from pathlib import Path

from hardwon.client import Memory
from hardwon.formats.files import open_text
from hardwon.formats.skills.skill_md import read_skill_md
from hardwon.formats.skills.yaml_form import looks_like_skills, read_yaml_skills
from hardwon.model.problems import InvalidInputError, TooLargeError
from hardwon.model.procedures import Procedure, WrittenSkill

_MOST_CHARACTERS = 2**20
_SKILL_MD = re.compile(r"skill(?:[ _()\d-]|copy)*\.md", re.IGNORECASE)
"""With what browsers and file managers add to a second one's name."""
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def is_skill_source(path: Path) -> bool:
    """Markdown is never a run, so a skill is read whatever name it was saved under."""
    return not path.is_dir() and path.suffix.lower() in (".md", ".yaml", ".yml")


def skill_sources(path: Path) -> list[Path]:
    """In a folder: every `SKILL.md`, and the YAML files that look like skills. Hidden ones are left out."""
    if not path.is_dir():
        return [path] if is_skill_source(path) else []
    return [
        file
        for file in sorted(path.rglob("*"))
        if is_skill_source(file)
        and file.is_file()
        and not any(part.startswith(".") or part == "node_modules" for part in file.relative_to(path).parts)
        and (_SKILL_MD.fullmatch(file.name) if _is_markdown(file) else _holds_skills(file))
    ]


def read_skills(path: Path) -> list[WrittenSkill]:
    """All of a file's skills, or an error that names the file and the cause."""
    with open_text(path, str(path)) as file:
        text = file.read(_MOST_CHARACTERS + 1)
        if len(text) > _MOST_CHARACTERS:
            raise TooLargeError("a file of skills can be 1 MiB at most; split it")
        if byte := _NOT_UTF8.search(text):
            line = text.count("\n", 0, byte.start()) + 1
            raise InvalidInputError(f"line {line}: it is not UTF-8 text; save it as UTF-8")
        if _is_markdown(path) and not _SKILL_MD.fullmatch(path.name) and not text.lstrip().startswith("---"):
            raise InvalidInputError("it has no front matter, so it is no skill. For docs, use --source doc:FOLDER")
        return [read_skill_md(text)] if _is_markdown(path) else read_yaml_skills(text)


def store_skill(memory: Memory, skill: WrittenSkill) -> Procedure:
    """In the skill's own project if it names one, else in the memory's."""
    return memory.put_skill(skill.name, project=skill.project, **{name: getattr(skill, name) for name in skill.parts()})


def _is_markdown(path: Path) -> bool:
    return path.suffix.lower() == ".md"


def _holds_skills(path: Path) -> bool:
    with open_text(path, str(path)) as file:
        return looks_like_skills(file.read(_MOST_CHARACTERS))
