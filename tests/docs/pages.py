"""The fenced blocks of the README and of every page in docs/."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


BLOCKS = [
    Block(path.relative_to(ROOT).as_posix(), token.map[0] + 1, token.info.strip(), token.content)
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    for token in MarkdownIt().parse(path.read_text(encoding="utf-8"))
    if token.type == "fence"
]


def written_in(*languages):
    return [block for block in BLOCKS if block.language in languages]


def pages_of(blocks):
    return sorted({block.page for block in blocks})


def block_with(words, page):
    found = [block for block in BLOCKS if block.page == page and words in block.text]
    return found[0] if len(found) == 1 else _NotFound(f"{page} has {len(found)} blocks with {words!r}")


class _NotFound(str):
    """It fails the test that reads it, and not the collection of all tests."""

    @property
    def text(self):
        raise AssertionError(self)


def assert_reads_as(printed, shown, where):
    """In what a page shows, … stands for any text."""
    pattern = ".*".join(map(re.escape, shown.strip().split("…")))
    assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"{where} shows:\n{shown}\nprinted:\n{printed}"
