"""Turn a message's HTML into plain text that keeps its code, lists and quotations."""

import re
from html.parser import HTMLParser

_MOST_LENGTH = 1_000_000
_HIDDEN = {"script", "style", "title"}
_CODE_BLOCKS = {"pre", "codeblock"}
_BLOCKS = {"p", "div", "tr", "ul", "ol", "li", "table", "hr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_SPACE = re.compile(r"\s+")
_NEVER_CLOSED = re.compile(r"<(?![^<>]*>)(?!!--)")
"""Older parsers look to the end of the text for each tag's end, which takes quadratic time."""


def plain_text(html: str) -> str:
    reader = _Reader()
    reader.feed(_NEVER_CLOSED.sub("&lt;", html[:_MOST_LENGTH].replace("<![", "<!")))
    reader.end_line()
    return "\n".join(reader.lines).strip()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        self._hidden = self._in_code = self._quoted = 0
        self._lists: list[int | None] = []
        self._link: tuple[str, int] | None = None

    def feed(self, data: str) -> None:
        super().feed(data + "<p>")  # a last tag, so that no text is held back

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._turn(tag, 1)
        given = dict(attrs)
        if tag == "br":
            self.end_line(even_if_empty=True)
        elif tag in ("ul", "ol"):
            self._lists.append(0 if tag == "ol" else None)
        elif tag == "li" and self._lists and self._lists[-1] is not None:
            self._lists[-1] += 1
            self._line.append(f"{self._lists[-1]}. ")
        elif tag == "a":
            self._link = given.get("href") or "", len(self._line)
        else:
            self._line.append({"li": "- ", "at": "@", "td": " ", "th": " ", "emoji": given.get("alt")}.get(tag) or "")

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and self._link:
            (address, start), self._link = self._link, None
            if address.startswith("http") and not self._in_code and "".join(self._line[start:]).strip() not in address:
                self._line.append(f" ({address})")
        if tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        self._turn(tag, -1)

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        first, *rest = data.replace("\xa0", " ").split("\n") if self._in_code else [_SPACE.sub(" ", data)]
        self._line.append(first)
        for line in rest:
            self.end_line(even_if_empty=True)
            self._line.append(line)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        line = "".join(self._line).rstrip()
        if line in ("-", f"{self._lists and self._lists[-1]}.") and not even_if_empty:
            return  # an item's mark waits for its paragraph
        if line or even_if_empty:
            self.lines.append("> " * bool(self._quoted) + (line if self._in_code else line.lstrip()))
        self._line = []

    def _turn(self, tag: str, step: int) -> None:
        if tag in _BLOCKS or tag in _CODE_BLOCKS:
            self.end_line()
        if tag in _HIDDEN:
            self._hidden = max(0, self._hidden + step)
        elif tag == "blockquote":
            self._quoted = max(0, self._quoted + step)
        elif tag in _CODE_BLOCKS:
            was_in_code, self._in_code = self._in_code, max(0, self._in_code + step)
            if bool(was_in_code) != bool(self._in_code):
                self.lines.append("> " * bool(self._quoted) + "```")
        elif tag == "code" and not self._in_code:
            self._line.append("`")
