"""Decide which of a repository's or a folder's files are docs."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePosixPath

from hardwon.model.fields import storable
from hardwon.reference import MARKDOWN_SUFFIXES

MAX_DOC_BYTES = 1024 * 1024

_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".text", ".rst")
_BARE_NAMES = ("readme", "install", "contributing", "faq", "troubleshooting")
_NO_PROSE = ("requirements*.txt", "constraints*.txt", "requirements/*.txt", "cmakelists.txt", "robots.txt", "license.*")
_INSTALLED = ("node_modules", "site-packages", "__pycache__")


class Skip(StrEnum):
    OTHER = "not Markdown or plain text"
    BINARY = "binary, or not UTF-8"
    HUGE = "over 1 MiB"
    LINK = "a link that is not followed"


@dataclass
class DocFiles:
    """The docs of one source, as they are now."""

    source: str
    commit: str | None = None
    texts: dict[str, str] = field(default_factory=dict)
    skipped: dict[Skip, list[str]] = field(default_factory=lambda: defaultdict(list))

    def wants(self, path: str, size: int) -> bool:
        """A file that is not wanted is counted."""
        if reason := Skip.OTHER if not is_doc(path) else Skip.HUGE if size > MAX_DOC_BYTES else None:
            self.skip(path, reason)
        return reason is None

    def skip(self, path: str, reason: Skip) -> None:
        self.skipped[reason].append(storable(path))

    def withheld(self) -> set[str]:
        """The paths that are there but were not read. A link may stand for a whole folder."""
        return {path for paths in self.skipped.values() for path in paths}

    def add(self, path: str, content: bytes) -> None:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = None
        if text is None or "\0" in text:
            self.skip(path, Skip.BINARY)
        else:
            self.texts[storable(path)] = text


def is_doc(path: str) -> bool:
    file = PurePosixPath(path.lower())
    return (file.suffix in _SUFFIXES or file.name in _BARE_NAMES) and not any(map(file.match, _NO_PROSE))


def is_passed_over(name: str) -> bool:
    """Of a file or a folder that is hidden, or holds other people's packages."""
    return (name.startswith(".") and name != ".github") or name in _INSTALLED
