"""What is left out of a log. A record keeps its place, so that positions do not depend on the options."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from pathlib import Path

from hardwon.model.evidence import Record

_BODY = "[file body left out]"
_EXCLUDED = "[excluded]"
_WORD = re.compile(r"""[^\s"'`=:;,|&<>(){}\[\]]+""")
_MAX_PATH_LENGTH = 1024


@dataclass(frozen=True)
class Omissions:
    keep_file_bodies: bool = False
    exclude: tuple[str, ...] = ()
    """Globs for projects, folders and files. One matches whole names anywhere in a path, and all below them."""

    def excludes(self, *paths: str | None) -> bool:
        return bool(self.exclude) and any(self._excluded.match(_comparable(path)) for path in paths if path)

    def apply(self, record: Record) -> Record:
        if record.role != "tool_result":
            return record
        if self.exclude and self._touches_excluded(record):
            place = {"timestamp": record.timestamp, "source_position": record.source_position}
            return Record.parse({"role": record.role, "command": "", "text": _EXCLUDED, **place})
        text = record.text if self.keep_file_bodies else _without_body(record)
        if self.exclude:
            # A search prints each line after its file's path.
            lines = ((line, line[:_MAX_PATH_LENGTH].partition(":")[0]) for line in text.split("\n"))
            text = "\n".join(line for line, path in lines if not self.excludes(*_paths([path], record.cwd)))
        return record.model_copy(update={"text": text})

    def _touches_excluded(self, record: Record) -> bool:
        command = (record.command or "").replace("\\\\", "/")
        quoted = [text for quote in "\"'" for text in command.split(quote)[1::2]]
        words = {word for word in (*_WORD.findall(command), *quoted) if len(word) <= _MAX_PATH_LENGTH}
        return self.excludes(record.cwd, *_paths(words, record.cwd))

    @cached_property
    def _excluded(self) -> re.Pattern[str]:
        globs = (str(Path.home()) + glob[1:] if glob.startswith("~/") else glob for glob in self.exclude)
        return re.compile("|".join(translate(f"*{_comparable(glob.removeprefix('**/'))}*") for glob in globs), re.I)


def _paths(words: Iterable[str], cwd: str | None) -> Iterator[str]:
    for word in words:
        yield str(Path.home()) + word[1:] if word.startswith("~/") else posixpath.join(cwd or "", word)


def _comparable(path: str) -> str:
    return "/" + posixpath.normpath(path.replace("\\", "/")).strip("/") + "/"


def _without_body(record: Record) -> str:
    # The shell parser is loaded only when there is something to import.
    from hardwon.learn.file_bodies import body_start

    start = body_start(record)
    return record.text if start is None else record.text[:start] + _BODY
