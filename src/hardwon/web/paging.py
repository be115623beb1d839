"""The way back and forth through a list."""

from dataclasses import dataclass

from hardwon.web.forms import Form

_REMEMBERED = 40


@dataclass(frozen=True)
class Span:
    """The part of a list that a page holds."""

    next_cursor: str | None
    start: int | None
    count: int
    total: int | None


class Trail:
    """Cursors only lead forward, so the address keeps those of the pages before."""

    def __init__(self, query: Form, name: str = "cursor") -> None:
        self._names = name, f"{name}_before"
        self._cursors = [one for one in (*query[self._names[1]].split("."), query[name]) if one]

    def back(self) -> dict[str, str]:
        return self._address(self._cursors[:-1])

    def on_to(self, cursor: str) -> dict[str, str]:
        return self._address([*self._cursors[-_REMEMBERED:], cursor])

    def _address(self, cursors: list[str]) -> dict[str, str]:
        return dict(zip(self._names, ("".join(cursors[-1:]), ".".join(cursors[:-1])), strict=True))
