"""Hooks that are a file of code, all of it ours. Its first line holds the command."""

import json
import re
from pathlib import Path

from hardwon.hooks.settings_files import read_text, write_text
from hardwon.model.problems import InvalidInputError

_COMMAND = re.compile(r'const COMMAND = ("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*");?\n')


def command_in(file: Path) -> str | None:
    found = _COMMAND.match(read_text(file))
    return json.loads(found[1], strict=False) if found else None


def write_plugin(file: Path, code: str, dry_run: bool) -> bool:
    """Without code, the file is deleted. Returns whether it changes."""
    if (held := read_text(file)) and not command_in(file):
        raise InvalidInputError(f"{file} is not Hardwon's plugin, and was left as it is")
    return held != code and (dry_run or write_text(file, code))
