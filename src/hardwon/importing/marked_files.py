"""An instruction file as it is saved, and the block in it that `mem brief --write` keeps."""

import codecs
import os
import re
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from markdown_it import MarkdownIt

from hardwon.model import limits
from hardwon.model.problems import InvalidInputError

_MAX_BYTES = 4 * limits.MAX_PROSE_LENGTH
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_MARKER = re.compile(r" {0,3}<!--\s*hardwon:(begin|end)\b([^>]*-->\s*$)?", re.IGNORECASE)


@dataclass(frozen=True)
class MarkedFile:
    label: str
    lines: list[str]
    """Each with its own ending."""
    mark: bytes = b""
    """The byte order mark."""

    @classmethod
    def read(cls, file: Path, label: str, *, may_be_missing: bool = False) -> Self:
        try:
            if may_be_missing and not file.exists():
                return cls(label, [])
            if not file.is_file():
                raise InvalidInputError(f"{label}: it is not a regular file")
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
            if not marker[2]:
                raise InvalidInputError(
                    f"{self.label}, line {number + 1}: a marker must be one comment, alone on its line"
                )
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

    def with_block(self, block: list[str]) -> Self:
        """In place of the one that it has, or else at its end. Lines end as the file's do."""
        found, lines = self.blocks(), self.lines
        if len(found) > 1:
            places = " and ".join(str(one.start + 1) for one in found[:2])
            raise InvalidInputError(
                f"{self.label}: it has more than one of Hardwon's blocks, at lines {places}: keep one"
            )
        newline = _ending(lines[found[0].start if found else 0]) or "\n" if lines else "\n"
        if found:
            before, ending, after = lines[: found[0].start], _ending(lines[found[0][-1]]), lines[found[0].stop :]
        else:
            before = [*lines[:-1], *(last if _ending(last) else last + newline for last in lines[-1:])]
            before, ending, after = before + [newline for last in before[-1:] if last.strip()], newline, []
        new = replace(self, lines=[*before, *_LINE.findall(newline.join(block) + ending), *after])
        if new.blocks() != [range(len(before), len(new.lines) - len(after))]:
            raise InvalidInputError(f"{self.label}: it ends inside a code fence, which would hide the block: close it")
        return new

    def save(self, file: Path) -> None:
        """All at once or not at all. A link stays a link, and the file keeps its mode and, if it may, its owner."""
        target = Path(os.path.realpath(file))
        draft = target.with_name(f".hardwon-{secrets.token_hex(4)}.tmp")
        content = self.mark + "".join(self.lines).encode(_MARKS.get(self.mark, "utf-8"), "surrogateescape")
        try:
            if os.path.lexists(target):
                target.open("ab").close()  # replacing it would get around its being read-only
            with draft.open("xb") as opened:
                if target.exists():
                    with suppress(PermissionError):
                        os.chown(draft, target.stat().st_uid, target.stat().st_gid)
                    shutil.copymode(target, draft)
                opened.write(content)
                opened.flush()
                os.fsync(opened.fileno())
            draft.replace(target)
        except OSError as error:
            raise InvalidInputError(f"{self.label}: {error.strerror}") from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def _fenced(self) -> set[int]:
        tokens = MarkdownIt().disable("inline").parse("".join(self.lines))
        return {number for token in tokens if token.type == "fence" and token.map for number in range(*token.map)}

    def _unpaired(self, number: int, marker: str, missing: str) -> InvalidInputError:
        return InvalidInputError(
            f"{self.label}, line {number + 1}: hardwon:{marker} has no <!-- hardwon:{missing} --> to go with it: "
            "put that back, or delete what is left of the block"
        )


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
