"""Find the files that a path stands for, and open them as text."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from hardwon.formats.agents.registry import LOG_FORMATS
from hardwon.model.problems import HardwonError, InvalidInputError

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_GZIP_MAGIC = b"\x1f\x8b"


def files_in(path: Path) -> list[Path]:
    """A folder stands for the JSON files anywhere below it, but for hidden ones and those that accompany logs."""
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.name.lower().removesuffix(".gz").endswith(_SUFFIXES)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and not any(file.match(glob) for format in LOG_FORMATS.values() for glob in format.companions)
        and file.is_file()
    ]
    if not found:
        raise InvalidInputError(f"{path}: it holds no {', '.join(_SUFFIXES)} file, gzipped or plain")
    return found


@contextmanager
def open_text(file: Path | BinaryIO, label: str) -> Iterator[TextIO]:
    """Whatever goes wrong while it is read is reported under `label`."""
    try:
        with file.open("rb") if isinstance(file, Path) else io.BufferedReader(cast("io.RawIOBase", file)) as raw:
            data = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
            # A log that is being written can end in half a character, which must cost only its line.
            with io.TextIOWrapper(data, encoding="utf-8-sig", errors="surrogateescape") as text:
                yield text
    except HardwonError as error:
        raise type(error)(f"{label}: {error}") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InvalidInputError(f"{label}: the gzip data is damaged or cut off") from None
    except OSError as error:
        raise InvalidInputError(f"{label}: {error.strerror}") from None
