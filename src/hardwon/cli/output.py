"""Print. Data goes to standard output and remarks to standard error, and stored text never drives the terminal."""

import json
import re
from collections.abc import Sequence

import typer
from pydantic import BaseModel

from hardwon.model.fields import Page

_COLOURS = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]|\r(?=\n)")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def say(text: str = "", *, bold: bool = False, dim: bool = False) -> None:
    typer.secho(_inert(text), bold=bold, dim=dim)


def complain(text: str) -> None:
    typer.echo(_inert(text), err=True)


def say_json(data: BaseModel | Sequence[BaseModel] | dict[str, object]) -> None:
    typer.echo(json.dumps(data, indent=2, default=lambda shape: shape.model_dump(mode="json")))


def end_page(page: Page, if_empty: str) -> None:
    if not page.count:
        complain(if_empty)
    if page.next_cursor:
        complain(f"There are more: add --cursor {page.next_cursor}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("x") else "s")


def _inert(text: str) -> str:
    return _CONTROLS.sub("\ufffd", _COLOURS.sub("", text))
