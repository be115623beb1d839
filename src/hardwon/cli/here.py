"""Have every command in a repository use the project and the service that `mem init` gave it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from hardwon import marks
from hardwon.cli.output import complain
from hardwon.client.connection import DEFAULT_PROJECT_HERE
from hardwon.model.access import DEFAULT_PROJECT
from hardwon.repositories import project_of, set_up_project


@contextmanager
def as_set_up() -> Iterator[None]:
    """Not through MEM_PROJECT, which would also take in other repositories' logs."""
    folder = _folder()
    token = DEFAULT_PROJECT_HERE.set(set_up_project(folder))
    try:
        with environment(marks.service_variables(folder)):
            yield
    finally:
        DEFAULT_PROJECT_HERE.reset(token)


@contextmanager
def environment(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})


def joined_project() -> str | None:
    """The repository's, if this command goes to the service that it joined."""
    joined, named = marks.joined_service(_folder()), os.environ.get("MEMORY_SERVICE_URL", "").strip().rstrip("/")
    return set_up_project(_folder()) if joined.get("MEMORY_SERVICE_URL") == named else None


def warn_if_astray(stored_in: str | None, named: str | None) -> None:
    if (
        stored_in == DEFAULT_PROJECT
        and not named
        and (own := project_of(_folder(), keep=False)) not in (None, stored_in)
    ):
        complain(
            f"This is in the project {stored_in}, and agents in this repository read {own}. "
            f"Add --project {own}, or run `mem init`, after which that is the default here."
        )


def _folder() -> str:
    try:
        return os.getcwd()  # noqa: PTH109
    except OSError:  # it was deleted
        return os.sep
