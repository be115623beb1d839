"""Hand `mem context` to a process that has the product loaded, since loading is most of that command's time.

One process serves all of a user's stores. If anything goes wrong, the command runs here as any other does.
"""

import io
import json
import os
import socket
import stat
import sys
from contextlib import suppress
from pathlib import Path

from hardwon.advising.checksums import checksum
from hardwon.hooks.sockets import exchange, reach

_PATIENCE_SECONDS = 15
_FOR_A_TERMINAL = {"-h", "--help", "--why"}
_READ_ONCE = ("MEM_PROGRAMS", "MEM_SECRET_PATTERNS")


def has_run(args: list[str]) -> bool:
    if os.environ.get("MEM_KEEP_LOADED", "").strip().lower() in ("0", "false", "no", "off"):
        return False
    if _FOR_A_TERMINAL.intersection(args) or ("-" in args and not _is_piped()):
        return False
    piped = _copy_of_input() if "-" in args else b""
    try:
        sent = {"args": args, "folder": str(Path.cwd()), "environment": dict(os.environ)}
        line = json.dumps(sent | {"piped": piped.decode("latin-1")}).encode() + b"\n"
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_PATIENCE_SECONDS)
            reach(connection, _own_folder() / f"{_kind_of_process()}.sock", "hardwon.standby.answering")
            texts = json.loads(exchange(connection, line))
    except (OSError, ValueError):
        return False
    for text, stream in zip(texts, (sys.stdout, sys.stderr), strict=True):
        with suppress(BrokenPipeError), open(stream.fileno(), "wb", closefd=False) as raw:
            raw.write(text.encode(stream.encoding, "backslashreplace"))
    return True


def _is_piped() -> bool:
    return sys.stdin is not None and not sys.stdin.isatty()


def _copy_of_input() -> bytes:
    """Only the end of a long one is ever asked about."""
    ending = b""
    while chunk := sys.stdin.buffer.read(2**24):
        ending = (ending + chunk)[-(2**24) :]
    sys.stdin = io.TextIOWrapper(io.BytesIO(ending))
    return ending


def _own_folder() -> Path:
    folder = Path(os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("TMPDIR") or "/tmp") / f"hardwon-{os.getuid()}"
    folder.mkdir(0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or found.st_mode != stat.S_IFDIR | 0o700:
        raise PermissionError(f"{folder} is not this user's alone")
    return folder.absolute()


def _kind_of_process() -> str:
    """Another installation, another container or other rules need a process of their own."""
    traits = [sys.executable, __file__, *sorted(str(one) for one in os.environ.items() if one[0].startswith("HF_"))]
    for namespace in ("mnt", "net"):
        with suppress(OSError):
            traits.append(str(Path("/proc/self/ns", namespace).readlink()))
    for name in _READ_ONCE:
        for place in map(Path, filter(None, os.environ.get(name, "").split(os.pathsep))):
            files = sorted(place.expanduser().iterdir()) if place.expanduser().is_dir() else [place.expanduser()]
            traits += [f"{name} {file.absolute()} {file.stat().st_mtime_ns}" for file in files]
    return checksum(*traits)
