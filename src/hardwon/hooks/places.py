"""Name the hooks' folders as text. Loading `pathlib` would add a fifth to the hook before a call."""

# ruff: noqa: PTH109, PTH111, PTH118

import os
import sys
import zlib

_DESTINATION = ("MEMORY_SERVICE_URL", "MEM_DATABASE_URL", "MEM_TENANT")


def home_path() -> str:
    """As in `Settings`, which is too slow to load."""
    if given := os.environ.get("MEM_HOME"):
        return os.path.join(os.getcwd(), path) if (path := os.path.expanduser(given))[0] != "/" else path
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    return os.path.join(os.path.expanduser(os.environ.get("XDG_DATA_HOME", "").strip() or usual), "hardwon")


def destination_path() -> str:
    """Each service, database and tenant has its own, so that nothing is delivered to another."""
    return f"{home_path()}/hooks/to-{checksum(*(os.environ.get(name, '') for name in _DESTINATION))}"


def checksum(*parts: str) -> str:
    data = "\0".join(parts).encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
