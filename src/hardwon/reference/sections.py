"""Split a doc into the parts under its headings."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath

from hardwon.model.docs import TRAIL, Section
from hardwon.reference import outlines
from hardwon.reference.markup import FrontMatter, as_read, plain_heading, split_front_matter
from hardwon.reference.outlines import Heading

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
_MAX_HEADINGS = 2000
"""Later ones are read as text."""
_HEADING_LENGTH = 200
_PART_LENGTH = 2500


def sections_of(path: str, text: str) -> list[Section]:
    """A long section comes in several parts, cut between paragraphs and never within code."""
    file, front = PurePosixPath(path), FrontMatter()
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")
    text = "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
    if is_markdown := file.suffix.lower() in MARKDOWN_SUFFIXES:
        front, text = split_front_matter(text)
    lines = text.split("\n")
    outline = outlines.of_markdown(lines) if is_markdown else outlines.of_plain_text(lines)
    headings = outline.headings[:_MAX_HEADINGS]
    top = headings[0] if [one for one in headings if one.level == 1] == headings[:1] != [] else None
    title = _one_line(front.title) or (top and _name(top)) or _one_line(file.stem)

    sections = []
    above: list[Heading] = []
    ends = [*(heading.lines.start for heading in headings), len(lines)]
    for heading, end in zip([None, *headings], ends, strict=True):
        above = [one for one in above if heading and one.level < heading.level]
        trail = TRAIL.join([title, *filter(None, map(_name, above))])
        name = (heading and _name(heading)) or title
        blocks = _blocks(lines, range(heading.lines.stop if heading else 0, end), outline.code, is_markdown)
        sections += [
            Section(title=trail, heading=name, content=part, context=front.keywords or None) for part in _parts(blocks)
        ]
        above += [heading] if heading and heading is not top else []
    if not sections and (names := "\n".join(filter(None, [front.keywords, *map(_name, headings)]))):
        return [Section(title=title, heading=title, content=names)]
    return sections


def _name(heading: Heading) -> str:
    return _one_line(plain_heading(heading.text[: 10 * _HEADING_LENGTH]))


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_HEADING_LENGTH]


def _blocks(lines: Sequence[str], span: range, code: set[int], is_markdown: bool) -> Iterator[str]:
    """What must stay whole: a code block, or a paragraph that fits in a part."""
    for is_code, numbers in groupby(span, code.__contains__):
        text = "\n".join(lines[number] for number in numbers)
        if is_code:
            yield text
            continue
        for paragraph in (as_read(text) if is_markdown else text).split("\n\n"):
            yield from _cut(paragraph)


def _cut(paragraph: str) -> Iterator[str]:
    start = 0
    while len(paragraph) - start > _PART_LENGTH:
        last = start + _PART_LENGTH
        end = next((at for sign in "\n " if (at := paragraph.rfind(sign, start + _PART_LENGTH // 2, last)) > 0), last)
        yield paragraph[start:end]
        start = end
    yield paragraph[start:]


def _parts(blocks: Iterator[str]) -> Iterator[str]:
    part = ""
    for block in (block.strip("\n").rstrip() for block in blocks):
        if block and part and len(part) + len(block) > _PART_LENGTH:
            yield part
            part = ""
        part += f"\n\n{block}" if part and block else block
    if part:
        yield part
