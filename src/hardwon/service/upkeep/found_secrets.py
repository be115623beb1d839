"""Find the secrets in a whole store or export first, and then take each out wherever it stands."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError

from hardwon.redaction import REDACTED, distinctive, redact, secrets_in
from hardwon.service.gate import redacted_under

Clean = Callable[[str], str]
_HEAD = 7
"""No distinctive secret is shorter."""


class Found:
    """Learning copies a value away from the name that gave it away, so a secret is then known by itself too."""

    def __init__(self) -> None:
        self.secrets: set[str] = set()
        self._holders: dict[int, str] = {}
        """For the hash of each text with a secret, the command that showed it to be one."""
        self._by_head: dict[str, set[str]] = {}
        self._heads: re.Pattern[str] | None = None

    def note(self, text: str, command: str = "") -> str:
        if secrets := secrets_in(text, command):
            is_shown_by_command = bool(command) and secrets != secrets_in(text)
            self._holders[hash(text)] = command if is_shown_by_command else self._holders.get(hash(text), "")
            self.secrets.update(secrets)
            for word in distinctive(secrets):
                self._by_head.setdefault(word[:_HEAD], set()).add(word)
        return text

    def note_output(self, command: str, output: str) -> None:
        self.note(output, redact(command))

    def remove(self, text: str) -> str:
        text = redact(text, self._holders[hash(text)]) if hash(text) in self._holders else text
        if not self._by_head:
            return text
        self._heads = self._heads or re.compile(f"(?=({'|'.join(map(re.escape, self._by_head))}))")
        held = {secret for head in set(self._heads.findall(text)) for secret in self._by_head[head]}
        for secret in sorted(held, key=len, reverse=True):
            text = text.replace(secret, REDACTED)
        return text


def cleaned(value: Any, clean: Clean, name: str = "") -> Any:
    """A JSON value with `clean` applied to each text in it that is no identifier."""
    if isinstance(value, dict) and name == "metadata":
        return {label: redacted_under(label, part, clean) for label, part in value.items()}
    if isinstance(value, dict):
        return {field: cleaned(part, clean, field) for field, part in value.items()}
    if isinstance(value, list):
        return list(map(partial(cleaned, clean=clean, name=name), value))
    is_identifier = name in ("id", "project", "digest", "lineage") or name.endswith("_id")
    return clean(value) if isinstance(value, str) and not is_identifier else value


def shaped(shape: type[BaseModel], value: Any) -> BaseModel:
    """A value that had this shape before it was cleaned."""
    try:
        return shape.model_validate_json(json.dumps(value))
    except ValidationError:  # the mark is longer than the secret, and the text was at its limit
        return shape.model_validate_json(json.dumps(value).replace(REDACTED, "*"))
