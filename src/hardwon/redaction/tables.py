"""The cells below a heading that names a secret, in CSV, in a database's or a command's table, and in SQL's rows."""

import re
from collections.abc import Iterator

from hardwon.redaction import values
from hardwon.redaction.names import Mention, Tells, tells
from hardwon.redaction.text import REDACTED, Span, Text, pattern

# A cell, in each way to part them. Columns are counted from the right, so a line's prefix shifts none.
_CELLS = {
    "|": r"[^|\s](?:[^|]*[^|\s])?",
    "│": r"[^│\s](?:[^│]*[^│\s])?",
    "\t": r"[^\t\r]++",
    ",": r""" "[^"]*+" | '[^']*+' | [^,\s][^,\r]*+ | (?<=,)(?=,|\r?$)""",
    ";": r""" "[^"]*+" | [^;\s][^;\r]*+ | (?<=;)(?=;|\r?$)""",
    "  ": r"\S++(?:[ ]\S++)*+",
}
_HEADING = r"""["']?([A-Za-z][\w -]{0,40}+)(?:\(\w++\))?["']?"""
_NEXT_CELL = r"(?: [ ]*+[\t|│][ ]*+ | [ ]{2,}+ ) ([^\s|│]++)"
_WIDEST = 2000
_INSERT = r"(?i:insert\ into)\ \S{1,100}?[ ]?\(([^()]{1,1000}+)\)\s{1,40}+(?i:values)"
_ROW = r"""[\s,]{0,80}+\( ( (?:'[^']{0,500}+'|\([^()]{0,80}+\)|[^()']){1,500}+ ) \)"""


def find(text: Text) -> Iterator[Span]:
    whole, read_to = text.whole, 0
    for mention in text.mentions:
        if mention.start < read_to:
            continue
        start = whole.rfind("\n", read_to, mention.start) + 1 or read_to
        if (end := whole.find("\n", mention.end)) < 0:
            break
        read_to = end
        if end - start < _WIDEST and (table := _table(whole[start:end])):
            for row_end, spans in _rows(whole, end + 1, *table):
                read_to = row_end
                yield from spans
    for mention in text.mentions:
        if mention.tells is Tells.PASSWORD and mention.name.isupper():
            yield from _along_the_row(whole, mention)
    if text.mentions and text.holds("insert into"):
        yield from _inserted(whole)


def _along_the_row(whole: str, name: Mention) -> Iterator[Span]:
    """A setting's row may show a value for each place that sets it."""
    at = name.end
    while cell := pattern(_NEXT_CELL).match(whole, at, name.reach):
        at = cell.end()
        if values.is_password_like(cell[1]) and values.is_random(cell[1]):
            yield cell.span(1)


def _table(line: str) -> tuple[str, dict[int, Tells]] | None:
    for separator, cell in _CELLS.items():
        if separator in line.strip() and len(cells := pattern(cell).findall(line)) > 1:
            headings = [pattern(_HEADING).fullmatch(one.strip()) for one in cells]
            if all(headings[1:]) and (columns := _columns([one[1] if one else "" for one in headings])):
                return separator, columns
    return None


def _columns(headings: list[str]) -> dict[int, Tells]:
    told = {at - len(headings): tells(heading) for at, heading in enumerate(headings) if heading.count(" ") < 3}
    return {at: one for at, one in told.items() if one}


def _rows(whole: str, start: int, separator: str, columns: dict[int, Tells]) -> Iterator[tuple[int, list[Span]]]:
    for line in pattern(r"[^\n]*+\n?").finditer(whole, start):
        if len(line[0]) > _WIDEST or _table(line[0]):
            return
        if separator in line[0]:
            cells = list(pattern(_CELLS[separator]).finditer(whole, line.start(), line.start() + len(line[0].rstrip())))
            yield line.start(), list(_secret_cells(cells, columns))
        elif not re.search("--|==|──", line[0]):
            return


def _inserted(whole: str) -> Iterator[Span]:
    for insert in pattern(_INSERT).finditer(whole):
        columns, at = _columns([name.strip() for name in insert[1].split(",")]), insert.end()
        while columns and (row := pattern(_ROW).match(whole, at)):
            at = row.end()
            yield from _secret_cells(list(pattern(_CELLS[","]).finditer(whole, *row.span(1))), columns)


def _secret_cells(cells: list[re.Match[str]], columns: dict[int, Tells]) -> Iterator[Span]:
    for at, told in columns.items():
        if -at <= len(cells) and REDACTED not in (cell := cells[at])[0]:
            value = cell[0].strip("\"' ")
            if values.may_suit(told, value):
                start = cell.start() + cell[0].index(value)
                yield start, start + len(value)
