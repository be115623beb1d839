"""An instruction file as it is saved, and the block in it that `mem brief --write` keeps."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from markdown_it import MarkdownIt

from hardwon.model import limits
from hardwon.model.problems import InvalidInputError

_MAX_BYTES = 4 * limits.MAX_PROSE_LENGTH
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_MARKER = re.compile(r" {0,3}<!--\s*hardwon:(begin|end)\b", re.IGNORECASE)


@dataclass(frozen=True)
class MarkedFile:
    label: str
    lines: list[str]
    """Each with its own ending."""
    mark: bytes = b""
    """The byte order mark."""

    @classmethod
    def read(cls, file: Path, label: str) -> Self:
        try:
            with file.open("rb") as opened:
                content = opened.read(_MAX_BYTES + 1)
        except OSError as error:
            raise InvalidInputError(f"{label}: {error.strerror}") from None
        if len(content) > _MAX_BYTES:
            raise InvalidInputError(f"{label}: it is over {_MAX_BYTES // 2**20} MiB")
        mark = next(filter(content.startswith, _MARKS), b"")
        try:
            text = content.removeprefix(mark).decode(_MARKS.get(mark, "utf-8"), "surrogateescape")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            raise InvalidInputError(f"{label}: it is not text in UTF-8, or in UTF-16 with a byte order mark")
        return cls(label, _LINE.findall(text), mark)

    def blocks(self) -> list[range]:
        """The lines of each block, markers included. A marker inside a code fence is only quoted."""
        fenced, found, begun = self._fenced(), [], None
        for number, line in enumerate(self.lines):
            if number in fenced or not (marker := _MARKER.match(line)):
                continue
            is_end = marker[1].lower() == "end"
            if is_end and begun is None:
                raise self._unpaired(number, "end", "begin")
            if begun is None:
                begun = number
            elif is_end:
                found.append(range(begun, number + 1))
                begun = None
            else:
                break
        if begun is not None:
            raise self._unpaired(begun, "begin", "end")
        return found

    def own_text(self) -> str:
        """What people wrote: all but Hardwon's blocks."""
        ours = {number for block in self.blocks() for number in block}
        return "".join(line.rstrip("\r\n") + "\n" for number, line in enumerate(self.lines) if number not in ours)

    def _fenced(self) -> set[int]:
        tokens = MarkdownIt().disable("inline").parse("".join(self.lines))
        return {number for token in tokens if token.type == "fence" and token.map for number in range(*token.map)}

    def _unpaired(self, number: int, marker: str, missing: str) -> InvalidInputError:
        return InvalidInputError(
            f"{self.label}, line {number + 1}: hardwon:{marker} has no <!-- hardwon:{missing} --> to go with it: "
            "put that back, or delete what is left of the block"
        )
