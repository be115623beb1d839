"""Read a model's answer. Nothing in it is believed yet."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from hardwon.model.fields import describe_problems
from hardwon.model.guards import Guard
from hardwon.model.problems import InvalidInputError

_OPENING = re.compile(r'\{\s*"lessons"')
_MOST_TRIED = 5
_MOST = 200


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """A bad extra is not worth its lesson."""
    with suppress(ValidationError):
        return validate(value)
    return None


class Citation(BaseModel):
    turn: int
    quote: str = Field(max_length=2000)


class Claim(BaseModel):
    lesson: str = Field(min_length=3, max_length=500)
    said: list[Citation] = Field(max_length=_MOST)
    same_as: Annotated[str | None, WrapValidator(_or_none)] = None
    reverses: Annotated[str | None, WrapValidator(_or_none)] = None
    guard: Annotated[Guard | None, WrapValidator(_or_none)] = None


class _Answer(BaseModel):
    lessons: list[Claim] = Field(max_length=_MOST)


def claims_in(answer: str) -> list[Claim]:
    """Models put prose, a fence or their drafts around the JSON, so the last object that opens as asked is taken."""
    problem = 'it holds no JSON object that begins {"lessons"'
    for opening in reversed(list(_OPENING.finditer(answer))[-_MOST_TRIED:]):
        try:
            return _Answer.model_validate(json.JSONDecoder().raw_decode(answer, opening.start())[0]).lessons
        except ValidationError as error:
            problem = describe_problems(error.errors(include_input=False))
            break
        except (ValueError, RecursionError):
            problem = "its JSON is broken or cut off"
    raise InvalidInputError(f"the model's answer was not stored: {problem}")
