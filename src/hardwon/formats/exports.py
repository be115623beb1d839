"""Read the lines of an export."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hardwon.formats.files import open_text
from hardwon.formats.json_values import json_values, unbroken


def export_lines(file: str) -> Iterator[tuple[str, Any]]:
    source, label = (sys.stdin.buffer, "standard input") if file == "-" else (Path(file), file)
    with open_text(source, label) as text:
        yield from unbroken(json_values(text))
