"""The field types and base classes that the shapes share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from hardwon.model import limits
from hardwon.model.problems import InvalidInputError

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_LOST_PLUS = re.compile(r"(?<=:\d\d) (?=\d\d:?\d\d$)")
"""In a URL, the unescaped plus of an offset arrives as a space."""
_PROBLEMS_SHOWN = 5
_UNKNOWN_FIELDS_READ = 50


def storable(text: str) -> str:
    """No database takes NUL or half a surrogate pair."""
    return _UNSTORABLE.sub("\ufffd", text)


def _storable(value: object) -> object:
    return storable(value) if isinstance(value, str) else value


def _printable(name: str) -> str:
    if not name.isprintable() or name != name.strip():
        raise ValueError("use printable characters, with no space at either end")
    if len(name.encode()) > limits.MAX_NAME_BYTES:
        raise ValueError(f"use a name of at most {limits.MAX_NAME_BYTES} bytes")
    return unicodedata.normalize("NFC", name)


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("write a command, not white space alone")
    return text


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("it is blank")
    return text


def _instant(value: object) -> datetime:
    try:
        if isinstance(value, str | date):
            moment = datetime.fromisoformat(_LOST_PLUS.sub("+", str(value).strip().upper()))
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        pass
    raise ValueError("write the time in ISO 8601, such as 2026-03-02T09:00:00Z")


Text = Annotated[str, Field(max_length=limits.MAX_TEXT_LENGTH), BeforeValidator(_storable)]
Label = Annotated[str, Field(max_length=limits.MAX_LABEL_LENGTH), BeforeValidator(_storable)]
StepText = Annotated[
    str, Field(max_length=limits.MAX_STEP_LENGTH), BeforeValidator(_storable), AfterValidator(_not_blank)
]
Line = Annotated[Label, AfterValidator(_filled)]
Prose = Annotated[str, Field(max_length=limits.MAX_PROSE_LENGTH), BeforeValidator(_storable), AfterValidator(_filled)]
Quality = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(min_length=1, max_length=limits.MAX_NAME_LENGTH), AfterValidator(_printable)]
Instant = Annotated[datetime, BeforeValidator(_instant)]
PageSize = Annotated[int, Field(ge=1, le=limits.MAX_PAGE_SIZE)]


def if_any() -> Any:
    """For a field that is left out of the JSON while it is None."""
    return Field(default=None, exclude_if=lambda value: value is None)


class Shape(BaseModel):
    """An immutable value."""

    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)


class Request(Shape):
    """What a caller sends. A name may be in any case, and an unknown one is ignored unless it looks like a typo."""

    _meaningful_blanks: ClassVar[frozenset[str]] = frozenset()
    """The optional fields in which `""` says something."""
    _mistaken_names: ClassVar[Mapping[str, str]] = {}
    """What other products call a field. Ignoring one would give a wrong answer that looks right."""

    _other_names: ClassVar[Mapping[str, str]] = {}
    """Those that mean just the same."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_typos(cls, sent: Any) -> Any:
        if not isinstance(sent, dict):
            return sent
        fields = cls.model_fields
        # Pydantic stops at a list's limit, but checks every entry of a mapping before it counts them.
        for name, value in sent.items():
            if isinstance(value, dict) and len(value) > limits.MAX_ITEMS_PER_PUT and _meant(cls, str(name)[:64])[0]:
                raise ValueError(f"{name}: it has {len(value):,} entries, which is far too many")
        given = {name: value for name, value in sent.items() if not cls._is_absent(name, value)}
        for name in list(islice((name for name in given if name not in fields), _UNKNOWN_FIELDS_READ)):
            field, resembled = _meant(cls, str(name)[:64])
            if field and field not in given and not cls._is_absent(field, given[name]):
                given[field] = given[name]
            for meant in (one for one in resembled if one not in given):
                raise ValueError(f"unknown field {name!r}: did you mean {meant!r}?")
        return given

    @classmethod
    def _is_absent(cls, name: str, value: object) -> bool:
        """Null is, and so is an optional field's `""`, which is what a Go client sends for a string it never set."""
        if value == "" and name in cls.model_fields:
            return not cls.model_fields[name].is_required() and name not in cls._meaningful_blanks
        return value is None or (value == "" and name in cls._mistaken_names)

    @classmethod
    def parse(cls, sent: object, where: str = "") -> Self:
        """Validate, or raise an error that names each bad field, after `where`."""
        if not isinstance(sent, dict | cls):
            raise InvalidInputError(f"{where}expected a JSON object with the fields {', '.join(cls.model_fields)}")
        try:
            return cls.model_validate(sent)
        except ValidationError as error:
            raise InvalidInputError(where + describe_problems(error.errors(include_input=False))) from None


@lru_cache(maxsize=1024)
def _meant(shape: type[Request], name: str) -> tuple[str | None, list[str]]:
    """The field that a name is another spelling of, as Go's `ExitCode` is, or else those that it may be a typo for."""
    spellings = {field.replace("_", ""): field for field in shape.model_fields} | dict(shape._other_names)
    if field := spellings.get(name.lower().replace("_", "")):
        return field, []
    return None, get_close_matches(shape._mistaken_names.get(name) or name.lower(), shape.model_fields, cutoff=0.85)


class Nothing(Request):
    pass


class Named(Request):
    id: Name


class ProjectNamed(Request):
    project: Name


class Listing(Request):
    project: Name | None = None
    limit: PageSize = 100
    cursor: Label | None = None


class Changes(Shape):
    added: int
    updated: int
    deleted: int
    unchanged: int


class Page(Shape):
    count: int
    next_cursor: str | None = None


def describe_problems(problems: Iterable[Mapping[str, Any]]) -> str:
    """Name the fields as `records[2].role`. Values are left out: they may be secrets."""
    lines = []
    for problem in problems:
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"]).lstrip(".")
        message = problem["msg"].removeprefix("Value error, ")
        lines.append(f"{field}: {message}" if field else message)
    more = [f"and {len(lines) - _PROBLEMS_SHOWN} more"] if len(lines) > _PROBLEMS_SHOWN else []
    return "; ".join(lines[:_PROBLEMS_SHOWN] + more)
