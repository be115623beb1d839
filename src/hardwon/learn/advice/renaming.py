"""Swap the names of a learned error for those of a new one."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap
from posixpath import basename, dirname, splitext

from hardwon.learn.words import split_words

_SAFE = re.compile(r"[\w@+.~/][\w@+.~/:\\-]{0,200}", re.ASCII)
_SEPARATORS = re.compile("(/)"), re.compile(r"(::|[/._\\-])")
# A name may be glued to a short flag or to `lib`, as in -lssl and libssl-dev.
_START = r"(?:(?<![^\W_])|(?<=\blib)|(?<=\s-[A-Za-z])|(?<=\\[nt]))"
_END = r"(?![^\W_])"
_STARTS, _ENDS = re.compile(_START).match, re.compile(_END).match


@dataclass(frozen=True)
class Rename:
    old: str
    new: str

    def spellings(self) -> tuple["Rename", ...]:
        """The whole name, then its parts, each as a command might spell it."""
        return _spellings(self)

    def follows_from(self, other: "Rename") -> bool:
        """It is the other rename inside a longer name, as `FooConfig` to `BarConfig` is `foo` to `bar`."""
        old, new = other.old.lower(), other.new.lower()
        return len(old) > 2 and self.old.lower().replace(old, new) == self.new.lower()

    @property
    def changes_file_name(self) -> bool:
        return basename(self.old) != basename(self.new)

    @property
    def is_safe(self) -> bool:
        """The new value cannot be read as a flag or as shell syntax, and leads nowhere that the old one did not."""
        return (
            _SAFE.fullmatch(self.new) is not None
            and all((mark in self.new) <= (mark in self.old) for mark in ("..", "\\", "~"))
            and self.new.startswith("/") == self.old.startswith("/")
            and self.new.strip("/.") != ""
        )

    @property
    def keeps_shape(self) -> bool:
        return self.is_safe and _shape(self.old) == _shape(self.new)


@lru_cache(maxsize=256)
def _spellings(rename: Rename) -> tuple[Rename, ...]:
    parts = dict.fromkeys((old, new) for old, new in _parts(rename.old, rename.new) if old and new and old != new)
    respellings: tuple[Callable[[str], str], ...] = (str, str.lower, str.upper, _dashed, _snaked, _as_path)
    return tuple(
        starmap(Rename, dict.fromkeys((spell(old), spell(new)) for old, new in parts for spell in respellings))
    )


def _parts(old: str, new: str) -> Iterator[tuple[str, str]]:
    old_name, new_name = basename(old), basename(new)
    yield old, new
    yield old_name, new_name
    yield dirname(old), dirname(new)
    yield splitext(old_name)[0], splitext(new_name)[0]
    if old_name.startswith("lib") and new_name.startswith("lib"):
        yield old_name[3:].partition(".")[0], new_name[3:].partition(".")[0]
    for separator in _SEPARATORS:
        olds, news = separator.split(old), separator.split(new)
        while len(olds) > 1 < len(news) and olds[-1] == news[-1]:
            olds, news = olds[:-1], news[:-1]
        yield "".join(olds), "".join(news)
        while len(olds) > 1 < len(news) and olds[0] == news[0]:
            olds, news = olds[1:], news[1:]
        yield "".join(olds), "".join(news)


def stands_in(name: str, text: str) -> bool:
    """A pattern for each name would take far longer to compile than to run."""
    at = text.find(name)
    while at >= 0 and not (_STARTS(text, at) and _ENDS(text, at + len(name))):
        at = text.find(name, at + 1)
    return at >= 0


def rename_in(text: str, renames: Mapping[str, str]) -> str:
    if not renames:
        return text
    longest_first = "|".join(map(re.escape, sorted(renames, key=len, reverse=True)))
    return re.sub(f"{_START}(?:{longest_first}){_END}", lambda old: renames[old[0]], text)


@lru_cache(maxsize=256)
def _shape(name: str) -> tuple[bool, ...]:
    letters = re.sub(r"[^A-Za-z]", "", name)
    is_constant = len(letters) > 2 and letters.isupper()
    return not letters, is_constant, name.startswith("."), *(mark in name.strip(".") for mark in (".", "/", "::"))


def _dashed(name: str) -> str:
    return name.lower().replace("_", "-")


def _snaked(name: str) -> str:
    return "_".join(split_words(name)) if name.replace("-", "").isalnum() else name


def _as_path(name: str) -> str:
    return re.sub(r"::|\\|\.", "/", name)
