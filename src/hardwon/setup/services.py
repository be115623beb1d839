"""Join a repository to a team's service. The address and the key stay in the user's own folder."""

import os
import secrets
from pathlib import Path

from hardwon import marks
from hardwon.model.problems import InvalidInputError
from hardwon.repositories import Repository

URL, KEY, TENANT = "MEMORY_SERVICE_URL", "MEMORY_API_KEY", "MEM_TENANT"


def variables_for(repository: Repository, url: str) -> dict[str, str]:
    """With the environment's key, unless that is the one that was stored for another service."""
    url, before = url.strip().rstrip("/"), marks.joined_service(repository.root)
    if not url.lower().startswith(("http://", "https://")):
        raise InvalidInputError("--service takes the address of `mem serve`, such as https://memory.example.com")
    named = os.environ.get(URL, "").strip().rstrip("/")
    if named not in ("", url, before.get(URL)) or (os.environ.get("MEM_DATABASE_URL") and named != url):
        raise InvalidInputError(f"{URL} or MEM_DATABASE_URL names another place, which hooks would use: unset it first")
    given = {name: os.environ.get(name, "").strip() for name in (KEY, TENANT)}
    is_new = url != before.get(URL)
    return {URL: url, **{name: "" if is_new and text == before.get(name) else text for name, text in given.items()}}


def join(repository: Repository, variables: dict[str, str]) -> None:
    """In place of the one before."""
    if (fields := {name: text for name, text in variables.items() if text}) != marks.joined_service(repository.root):
        name = secrets.token_hex(8)
        marks.write_private(marks.service_file(name), fields)
        leave(repository)
        repository.change_mark(service=name)


def leave(repository: Repository) -> None:
    if (name := repository.mark.get("service", "")).isalnum():
        Path(marks.service_file(name)).unlink(missing_ok=True)
    repository.change_mark(service=None)
