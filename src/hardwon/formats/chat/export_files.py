"""The JSON files of an export, zip or folder. Nothing is unpacked, so an entry's name is never a place on disk."""

import io
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from hardwon.formats.chat.json_arrays import array_items
from hardwon.model.problems import HardwonError, InvalidInputError, TooLargeError

MAX_BYTES = 32 * 2**30
MAX_EXPANSION = 200
"""Times the zip's own size. Real exports reach about 20."""
_ALWAYS_ALLOWED = 64 * 2**20
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


@dataclass(frozen=True)
class ExportFile:
    name: PurePosixPath
    open: Callable[[], IO[bytes]]

    def objects(self) -> Iterator[dict[str, Any]]:
        try:
            with io.TextIOWrapper(self.open(), encoding="utf-8-sig") as text:
                for item in array_items(text):
                    if not isinstance(item, dict):
                        raise InvalidInputError("expected an array of JSON objects")
                    yield item
        except HardwonError as error:
            raise type(error)(f"{self.name}: {error}") from None
        except UnicodeDecodeError:
            raise InvalidInputError(f"{self.name}: it is not UTF-8 text; save it as UTF-8") from None
        except (BadZipFile, zlib.error, EOFError, OSError) as error:
            raise InvalidInputError(f"{self.name}: it cannot be read ({error})") from None


@contextmanager
def export_files(path: Path) -> Iterator[list[ExportFile]]:
    if path.is_dir():
        found = [file for file in path.rglob("*") if _is_json(file.relative_to(path).as_posix()) and file.is_file()]
        _refuse_over(MAX_BYTES, sum(file.stat().st_size for file in found), path)
        yield [ExportFile(_name(file.relative_to(path).as_posix()), partial(_open, file)) for file in found]
        return
    try:
        archive = ZipFile(path)
    except OSError as error:
        raise InvalidInputError(f"{path}: {error.strerror}") from None
    except (BadZipFile, ValueError, NotImplementedError):
        raise InvalidInputError(f"{path}: it is no zip file or folder, or it is cut off") from None
    with archive:
        entries = [entry for entry in archive.infolist() if _is_json(entry.filename)]
        # zipfile reads no more of a deflated entry than the size that it declares.
        most = min(MAX_BYTES, max(_ALWAYS_ALLOWED, MAX_EXPANSION * path.stat().st_size))
        _refuse_over(most, sum(entry.file_size for entry in entries), path)
        if any(one.flag_bits & _ENCRYPTED or one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in entries):
            raise InvalidInputError(f"{path}: it is encrypted, or packed by a rare method; unpack it first")
        yield [ExportFile(_name(_entry_name(entry)), partial(archive.open, entry)) for entry in entries]


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _refuse_over(most: int, size: int, path: Path) -> None:
    if size > most:
        raise TooLargeError(
            f"{path}: it expands to {size // 2**20:,} MiB; "
            f"the limit is {MAX_EXPANSION} times a zip's size, and {MAX_BYTES // 2**30} GiB in all"
        )


def _is_json(name: str) -> bool:
    """Neither hidden, as the copies that macOS adds are, nor outside the export."""
    path = _name(name)
    return path.suffix.lower() == ".json" and not path.root and not any(part[0] == "." for part in path.parts)


def _entry_name(entry: ZipInfo) -> str:
    """Slack writes UTF-8 names without the flag that says so."""
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _name(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/")))
