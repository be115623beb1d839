"""Read and write an agent's settings, which are the user's."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from hardwon.model.problems import InvalidInputError


def read_settings(file: Path) -> dict[str, Any]:
    try:
        text = read_text(file)
        settings = tomlkit.parse(text).unwrap() if _is_toml(file) else json.loads(text.strip() or "{}")
    except (ValueError, RecursionError, TOMLKitError) as error:
        form = "TOML" if _is_toml(file) else "JSON without comments"
        raise InvalidInputError(f"{file} is not {form}, and was left as it is: {error}") from None
    if not isinstance(settings, dict):
        raise InvalidInputError(f"{file} was left as it is: it must be an object")
    return settings


def write_settings(file: Path, settings: dict[str, Any], dry_run: bool) -> bool:
    """Returns whether the file changes."""
    if settings == read_settings(file):
        return False
    if _is_toml(file):
        _update(document := tomlkit.parse(read_text(file)), settings)
        text = tomlkit.dumps(document).rstrip()
    else:
        text = json.dumps(settings, indent=2, ensure_ascii=False) if settings or file.is_symlink() else ""
    return dry_run or write_text(file, text and f"{text}\n")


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
    """In one step, and through a link, as into a folder of dotfiles. A file that has nothing left is deleted."""
    if text == read_text(file):
        return False
    target = file.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if not text and not file.is_symlink():
            file.unlink()
            return True
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")
        draft.replace(target)
    except OSError as error:
        raise InvalidInputError(f"{file} cannot be written: {error.strerror}") from None
    return True


def _is_toml(file: Path) -> bool:
    return file.suffix == ".toml"


def _update(table: dict[str, Any], wanted: dict[str, Any]) -> None:
    """Only what differs is touched, so that comments and layout stay."""
    for name in [name for name in table if name not in wanted]:
        del table[name]
    for name, value in wanted.items():
        if isinstance(value, dict) and isinstance(table.get(name), dict):
            _update(table[name], value)
        elif table.get(name) != value:
            table[name] = value
