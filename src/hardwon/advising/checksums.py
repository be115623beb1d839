"""A short name for some texts. The hook before a call loads it, and has no time for `hashlib`."""

import zlib


def checksum(*parts: str) -> str:
    data = "\0".join(parts).encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
