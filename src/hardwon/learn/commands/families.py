"""Which programs belong to one ecosystem."""

import re

from hardwon.learn.commands.effects import STANDARD_TOOLS
from hardwon.learn.words import vocabulary

# Each family's programs, and the folders and runners through which they are reached.
_FAMILIES = {
    "python": (
        "python pip uv poetry pipenv conda venv virtualenv pytest tox mypy",
        r"venv|^uvx?\b|poetry|pipx|^python",
    ),
    "node": ("node npm pnpm yarn tsc jest vitest eslint vite", r"node_modules|\b(?:npx|npm|pnpm|yarn|bunx|nvm)\b"),
    "ruby": ("ruby gem bundle rake rspec rails", r"\b(?:bundle|rbenv|gems?)\b"),
    "php": ("php composer phpunit", r"vendor/bin|composer"),
    "postgresql": ("psql createdb createuser dropdb pg_ctl pg_dump pg_restore", r"postgres|pgsql"),
    "rust": ("cargo rustc rustup", r"cargo"),
    "c": ("make cmake configure autoreconf gcc g++", r"(?!)"),
    "java": ("java javac mvn gradle", r"jdk|jvm|JAVA_HOME"),
}
_OF_PROGRAM = {program: family for family, (programs, _) in _FAMILIES.items() for program in vocabulary(programs)}


def one_family(one: str, other: str) -> bool:
    return one == other or (one in _OF_PROGRAM and _OF_PROGRAM[one] == _OF_PROGRAM.get(other))


def cannot_launch(launcher: str, program: str) -> bool:
    """`npx` will not find `pytest`, and `file` is not in `~/.cargo/bin`."""
    reached = {family for family, (_, way) in _FAMILIES.items() if re.search(way, launcher)}
    family = _OF_PROGRAM.get(program, "system" if program in STANDARD_TOOLS else None)
    return bool(reached) and family is not None and family not in reached
