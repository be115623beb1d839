"""Which model the user has named, and its limits: from the environment, or else as `mem distiller on` stored it."""

import json
import os
import shlex
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError, model_validator

from hardwon.distiller.files import folder, write_whole
from hardwon.model.distilling import PROMPT_LENGTH, PromptLength
from hardwon.model.fields import Shape, describe_problems
from hardwon.model.json_text import parse_json
from hardwon.model.problems import InvalidInputError
from hardwon.redaction import redact
from hardwon.repositories import repository_of

Ready = Literal["claude-code", "codex", "ollama"]

_PROGRAMS = {"claude-code": "claude", "codex": "codex"}
_OLLAMA_URL = "http://127.0.0.1:11434/v1"
_OLLAMA_BATCH_SIZE = 10_000
"""Ollama may give a model only 4,096 tokens, and cuts a longer prompt without a word."""
_TARGET = ("name", "command", "url")


def _has_words(command: str) -> str:
    if not shlex.split(command):
        raise ValueError("it is blank")
    return command


def _web_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return url
    except ValueError:
        pass
    raise ValueError("write an address such as http://localhost:8000/v1")


def _one_word(key: SecretStr) -> SecretStr:
    if not all("!" <= character <= "~" for character in key.get_secret_value()):
        raise ValueError("a key is one word of ASCII characters")
    return key


class Choice(Shape):
    name: Annotated[Literal[Ready, "off"], BeforeValidator(lambda name: str(name).lower())] | None = None
    command: Annotated[str, AfterValidator(_has_words)] | None = None
    url: Annotated[str, AfterValidator(_web_address)] | None = None
    model: str | None = None
    api_key: Annotated[SecretStr, AfterValidator(_one_word)] | None = Field(default=None, exclude=True)
    timeout: float = Field(default=1800, gt=0, le=86_400)
    """Seconds for one call."""
    daily_limit: int = Field(default=5_000_000, ge=0)
    """Characters of prompts in a day, by UTC."""
    batch_size: PromptLength | None = None
    threads: bool = False
    """Draft chat threads too."""

    @model_validator(mode="after")
    def _names_one_model(self) -> Self:
        if self.name != "off" and self.words and self.endpoint:
            raise ValueError("a command and an endpoint are both named for the distiller: keep one")
        if self.name != "off" and self.endpoint and not self.model:
            raise ValueError("an endpoint needs its model's name: set MEM_DISTILL_MODEL, or pass --model")
        return self

    @property
    def is_on(self) -> bool:
        return self.name != "off" and bool(self.words or self.endpoint)

    @property
    def words(self) -> list[str]:
        return shlex.split(self.command or _PROGRAMS.get(self.name or "", ""))

    @property
    def endpoint(self) -> str | None:
        return self.url or (_OLLAMA_URL if self.name == "ollama" else None)

    @property
    def most_characters(self) -> int:
        return self.batch_size or (_OLLAMA_BATCH_SIZE if self.name == "ollama" else PROMPT_LENGTH)

    @property
    def recipient(self) -> str:
        """Who gets the text. A command's arguments and a URL's password and query are left out: they may hold a key."""
        parts = urlsplit(self.endpoint or "")
        where = self.words[0] if self.words else f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        return redact(f"{where} ({self.model})" if self.model else where)


def current() -> Choice:
    """A model that the environment names takes the place of the stored one. The stored limits hold for both."""
    stored, given = _stored(), _from_environment()
    if given.keys() & _TARGET:
        stored = {field: value for field, value in stored.items() if field not in (*_TARGET, "model")}
    return parse(stored | given, {field: _variable(field) for field in given})


def required() -> Choice:
    if not (choice := current()).is_on:
        raise InvalidInputError(
            "the distiller is off: name a model with `mem distiller on claude-code` (or codex, or ollama), "
            "or set MEM_DISTILL_COMMAND or MEM_DISTILL_URL"
        )
    return choice


def _from_environment() -> dict[str, str]:
    return {field: value for field in Choice.model_fields if (value := os.environ.get(_variable(field), "").strip())}


def is_named_by_environment() -> bool:
    return bool(_from_environment().keys() & _TARGET)


def parse(fields: dict[str, Any], origins: dict[str, str]) -> Choice:
    """`origins` has the variable or the option that each field came from. The others are from the file."""
    try:
        return Choice.model_validate(fields)
    except ValidationError as error:
        problems = [
            {**one, "loc": [origins.get(str(field), f"{_file()}: {field}") for field in one["loc"][:1]]}
            for one in error.errors(include_input=False)
        ]
        raise InvalidInputError(describe_problems(problems)) from None


def store(choice: Choice) -> None:
    if _is_in_a_repository():
        raise InvalidInputError(
            "MEM_HOME is inside a repository, whose files must not name a program to run or a place to send text: "
            "move it, or set MEM_DISTILL in the environment"
        )
    write_whole(_file(), json.dumps(choice.model_dump(exclude_defaults=True), indent=2))


def forget() -> None:
    _file().unlink(missing_ok=True)


def _stored() -> dict[str, Any]:
    if not os.path.exists(_file()) or _is_in_a_repository():  # noqa: PTH110 - it must not raise
        return {}
    try:
        stored = parse_json(_file().read_bytes())
        if not isinstance(stored, dict):
            raise InvalidInputError("it is no JSON object")
    except (OSError, InvalidInputError) as error:
        raise InvalidInputError(f"{_file()}: {error}. `mem distiller on` writes it again") from None
    return stored


def _is_in_a_repository() -> bool:
    """One that holds the user's whole home, as for dotfiles, is the user's own."""
    return repository_of(folder()) not in (None, repository_of(Path.home()))


def _file() -> Path:
    return folder() / "settings.json"


def _variable(field: str) -> str:
    return "MEM_DISTILL" if field == "name" else f"MEM_DISTILL_{field.upper()}"
