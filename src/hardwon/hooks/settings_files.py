"""Read and write an agent's settings, which are the user's."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from hardwon.model.problems import InvalidInputError


def read_settings(file: Path) -> dict[str, Any]:
    try:
        settings = json.loads(read_text(file).strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"{file} is not JSON, and was left as it is: {error}") from None
    if not isinstance(settings, dict):
        raise InvalidInputError(f"{file} was left as it is: it must be an object")
    return settings


def write_settings(file: Path, settings: dict[str, Any], dry_run: bool) -> bool:
    """Returns whether the file changes."""
    text = json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
    return settings != read_settings(file) and (dry_run or write_text(file, text))


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise InvalidInputError(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InvalidInputError(f"{file} is not in UTF-8, and was left as it is: {error}") from None


def write_text(file: Path, text: str) -> bool:
    """In one step, and through a link, as into a folder of dotfiles. Returns whether the file changed."""
    if text == read_text(file):
        return False
    target = file.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")
        draft.replace(target)
    except OSError as error:
        raise InvalidInputError(f"{file} cannot be written: {error.strerror}") from None
    return True
