"""Read the arguments and results that Temporal carries. One that cannot be read becomes a note."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_MAX_PAYLOAD_BYTES = 64 * 1024
_MAX_ARGUMENTS_LENGTH = 16 * 1024
_LONG_ARGUMENT = 1000


@dataclass(frozen=True)
class Payload:
    encoding: str
    data: bytes

    @classmethod
    def of_json(cls, written: object) -> "Payload":
        """Base64 as the API writes it, or the bare value that the Web UI saves when asked to decode."""
        if not isinstance(written, dict) or not isinstance(written.get("metadata"), dict):
            return cls("json/plain", json.dumps(written).encode())
        encoding, data = written["metadata"].get("encoding") or "", written.get("data")
        try:
            if str(encoding).startswith(("json/", "binary/")):
                return cls(encoding, json.dumps(data).encode())
            return cls(base64.b64decode(encoding).decode(), base64.b64decode(data or ""))
        except (ValueError, TypeError):
            return cls("unknown", b"")

    @property
    def value(self) -> Any:
        if self.encoding == "binary/null":
            return None
        # It is never cut, since half a secret might not be recognised as one.
        if len(self.data) > _MAX_PAYLOAD_BYTES:
            return f"[large payload: {len(self.data):,} bytes]"
        try:
            if self.encoding.startswith("json/"):
                return json.loads(self.data)
        except (ValueError, RecursionError):
            pass
        return f"[unread payload: {self.encoding[:60]}, {len(self.data):,} bytes]"


def arguments_text(payloads: Sequence[Payload]) -> str:
    """A JSON object, which is how a call of a tool is recorded."""
    values = [payload.value for payload in payloads]
    if len(values) == 1 and isinstance(values[0], dict):
        named = values[0]
    else:
        named = {f"arg{number}": value for number, value in enumerate(values, 1)}
    if len(text := _json(named)) > _MAX_ARGUMENTS_LENGTH:
        text = _json({name: "[long]" if len(_json(value)) > _LONG_ARGUMENT else value for name, value in named.items()})
    return text if len(text) <= _MAX_ARGUMENTS_LENGTH else _json({"arguments": "[long]"})


def result_text(payloads: Sequence[Payload]) -> str:
    values = (payload.value for payload in payloads[:10])
    return "\n".join(value if isinstance(value, str) else _json(value) for value in values if value is not None)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
