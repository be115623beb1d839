"""Find the files that a path stands for, and open them as text."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from hardwon.formats.agents import opencode_database
from hardwon.formats.agents.registry import LOG_FORMATS
from hardwon.formats.json_values import json_values
from hardwon.model.problems import HardwonError, InvalidInputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_GZIP_MAGIC = b"\x1f\x8b"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_DATABASES = (".db", ".sqlite")


def files_in(path: Path) -> list[Path]:
    """A folder stands for the JSON files anywhere below it, but for hidden ones and those that accompany logs."""
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in _visible_in(path)
        if (plain_name(file).lower().endswith(_SUFFIXES) or file.match(opencode_database.NAMES))
        and not any(file.absolute().match(glob) for format in LOG_FORMATS.values() for glob in format.companions)
    ]
    if not found:
        raise InvalidInputError(f"{path}: it holds no {', '.join(_SUFFIXES)} file, compressed or plain")
    return found


def passed_over(paths: Iterable[Path], taken: Iterable[Path]) -> list[Path]:
    """The other files in those of the paths that are folders."""
    return sorted({file for path in paths if path.is_dir() for file in _visible_in(path)} - set(taken))


def _visible_in(folder: Path) -> list[Path]:
    below = sorted(folder.rglob("*"))
    return [one for one in below if not any(part[0] == "." for part in one.relative_to(folder).parts) and one.is_file()]


def plain_name(file: Path) -> str:
    """The name that it had before it was compressed."""
    return file.stem if file.suffix.lower() in (".gz", ".zst") else file.name


@contextmanager
def open_values(file: Path | BinaryIO, label: str, session: str | None = None) -> Iterator[Iterator[tuple[str, Any]]]:
    """A file's JSON values, each after its place. Those of a database are its sessions, or only `session`."""
    if isinstance(file, Path) and file.suffix.lower() in _DATABASES:
        with _reported_as(label), closing(opencode_database.sessions_in(file, session)) as sessions:
            yield sessions
    else:
        with open_text(file, label) as text:
            yield json_values(text)


@contextmanager
def open_text(file: Path | BinaryIO, label: str) -> Iterator[TextIO]:
    """Whatever goes wrong while it is read is reported under `label`."""
    with (
        _reported_as(label),
        file.open("rb") if isinstance(file, Path) else io.BufferedReader(cast("io.RawIOBase", file)) as raw,
        # A log that is being written can end in half a character, which must cost only its line.
        io.TextIOWrapper(_unpacked(raw), encoding="utf-8-sig", errors="surrogateescape") as text,
    ):
        yield text


def _unpacked(raw: "io.BufferedReader[Any]") -> BinaryIO:
    if raw.peek(4).startswith(_ZSTD_MAGIC):
        return cast("BinaryIO", zstd.ZstdFile(raw))
    return cast("BinaryIO", gzip.GzipFile(fileobj=raw)) if raw.peek(2).startswith(_GZIP_MAGIC) else raw


@contextmanager
def _reported_as(label: str) -> Iterator[None]:
    try:
        yield
    except HardwonError as error:
        raise type(error)(f"{label}: {error}") from None
    except (gzip.BadGzipFile, EOFError, zlib.error, zstd.ZstdError):
        raise InvalidInputError(f"{label}: the compressed data is damaged or cut off") from None
    except OSError as error:
        raise InvalidInputError(f"{label}: {error.strerror}") from None
