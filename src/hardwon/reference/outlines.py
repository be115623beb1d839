"""Find the headings and the code in Markdown and in plain text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_UNDERLINE = re.compile(r"([=~^*#-])\1{2,}")


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    lines: range


@dataclass(frozen=True)
class Outline:
    headings: list[Heading] = field(default_factory=list)
    code: set[int] = field(default_factory=set)
    """The numbers of the lines in code blocks."""


def of_markdown(lines: Sequence[str]) -> Outline:
    outline = Outline()
    tokens = _parser().parse("\n".join(lines))
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        span = range(*token.map) if token.map else range(0)
        if token.type in ("fence", "code_block"):
            outline.code.update(span)
        # A paragraph or a quotation with a rule right under it is not meant as a heading.
        elif token.type == "heading_open" and not token.level and len(span) <= 2 and following.content[:1] != ">":
            outline.headings.append(Heading(int(token.tag[1]), following.content, span))
    return outline


def of_plain_text(lines: Sequence[str]) -> Outline:
    """A heading is an underlined line. As in reStructuredText, the order in which the signs appear gives the level."""
    outline, signs = Outline(), ""
    for number, (line, under) in enumerate(pairwise(lines)):
        if line[:1].isspace():
            outline.code.add(number)
        elif line and _UNDERLINE.fullmatch(under) and not _UNDERLINE.fullmatch(line):
            is_overlined = number > 0 and lines[number - 1] == under and not (number > 1 and lines[number - 2])
            signs += "" if under[0] in signs else under[0]
            outline.headings.append(Heading(signs.index(under[0]) + 1, line, range(number - is_overlined, number + 2)))
    return outline


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Only blocks matter. The rules for references and quotations can take more than linear time.
    return MarkdownIt("commonmark").disable(["inline", "text_join", "reference", "blockquote"])
