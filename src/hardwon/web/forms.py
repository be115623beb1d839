"""What a person typed or was shown, field by field, and what is wrong with it."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self
from urllib.parse import parse_qsl

from pydantic import TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect, Request

from hardwon.model import limits
from hardwon.model.fields import storable
from hardwon.model.problems import ConflictError, ForbiddenError, InvalidInputError, TooLargeError
from hardwon.web.problems import in_plain_words, of_field

_MAX_FIELDS = 2000
_PAIRS = TypeAdapter(list[tuple[str, str]])


class Form:
    def __init__(self, pairs: Iterable[tuple[str, object]] = (), **values: object) -> None:
        self._values: dict[str, list[str]] = {}
        for name, value in [*pairs, *values.items()]:
            text = "" if value is None else storable(str(value)).replace("\r\n", "\n").replace("\r", "\n")
            self._values.setdefault(name, []).append(text)
        self.problems: dict[str, str] = {}
        """By field, as `goal` or `steps.2.action`. One that belongs to no field is under the empty name."""
        self.status = 200

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def __setitem__(self, name: str, value: object) -> None:
        self._values[name] = [str(value)]

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def all(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def pairs(self) -> list[tuple[str, str]]:
        return [(name, value) for name, values in self._values.items() for value in values]

    def fields(self, *names: str) -> dict[str, str]:
        return {name: self[name].strip() for name in names}

    def take(self, other: "Form", names: Iterable[str]) -> None:
        self._values |= {name: other.all(name) for name in names}

    def packed(self) -> str:
        """As one field's value, which a browser sends back unchanged."""
        return json.dumps(self.pairs(), ensure_ascii=False)

    @classmethod
    def unpack(cls, packed: str) -> Self:
        return cls(_PAIRS.validate_json(packed))

    def digest(self) -> str:
        return hashlib.sha256(self.packed().encode()).hexdigest()[:32]

    @property
    def version(self) -> str:
        """It begins with the status, so that a page which is out of date can be told what became of that."""
        return f"{self['status']}:{self.digest()}"

    def problem(self, field: str) -> str | None:
        """Of the field, or of an entry in it."""
        return next((text for name, text in self.problems.items() if f"{name}.".startswith(f"{field}.")), None)

    def refuse(self, field: str, problem: str, status: int = InvalidInputError.status) -> None:
        self.problems.setdefault(field, in_plain_words(problem))
        self.status = status

    @contextmanager
    def checked(self) -> Iterator[None]:
        """A refusal in the block ends it and marks the field, and the page goes on to show the form again."""
        try:
            yield
        except ValidationError as error:
            for one in error.errors(include_input=False):
                self.refuse(".".join(map(str, one["loc"])), of_field(one))
        except (InvalidInputError, ConflictError, ForbiddenError) as error:
            field, _, problem = str(error).partition(": ")
            is_named = field in self._values or field == "steps"
            self.refuse(field if is_named else "", problem if is_named else str(error), error.status)


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


async def read_form(request: Request) -> Form:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MAX_REQUEST_BYTES:
                raise TooLargeError(f"the form is over {limits.MAX_REQUEST_BYTES // 2**20} MiB: shorten it")
        return Form(parse_qsl(body.decode(errors="replace"), keep_blank_values=True, max_num_fields=_MAX_FIELDS))
    except ClientDisconnect:
        raise InvalidInputError("the form was cut off: send it again") from None
    except ValueError:
        raise TooLargeError(f"the form has over {_MAX_FIELDS:,} fields: remove some steps") from None
