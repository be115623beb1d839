"""The gate that every write passes: secrets are taken out here, before anything else sees the request."""

import hashlib
import json
from collections.abc import Callable
from typing import Any, TypeVar

from hardwon.model.evidence import Record
from hardwon.model.fields import Request
from hardwon.model.problems import InvalidInputError
from hardwon.redaction import redact, redact_fields

R = TypeVar("R", bound=Request)

# Redacting these would make different things share one name.
_IDENTIFIERS = frozenset(
    {
        "id",
        "ingest_id",
        "run_id",
        "outcome_id",
        "memory_id",
        "project",
        "projects",
        "tenant",
        "name",
        "prompt",
        "workflow",
        "reader",
    }
)


def admit(request: R) -> R:
    """The request with every text in it redacted, however deep."""
    changes = {}
    ready = {}
    if isinstance(request, Record) and request.command:
        ready = redact_fields({"command": request.command, "text": request.text})
    for field in request.model_fields_set:
        sent = getattr(request, field)
        if (clean := ready[field] if field in ready else _redacted(sent)) != sent:
            if field in _IDENTIFIERS:
                raise InvalidInputError(f"{field}: it holds what looks like a secret, so choose another")
            changes[field] = clean
    # Parsed again, since a mark can be longer than the secret that it stands for.
    sent = {field: getattr(request, field) for field in request.model_fields_set}
    return request.parse(sent | changes) if changes else request


def digest_of(request: Request, *, without: set[str]) -> str:
    """Equal for a retry. It is taken after redaction, so that no secret can be guessed from it."""
    sent = request.model_dump(mode="json", exclude_unset=True, exclude=without)
    return hashlib.sha256(json.dumps(sent, sort_keys=True).encode()).hexdigest()


def _redacted(value: Any) -> Any:
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, Request):
        return admit(value)
    if isinstance(value, dict):
        return {redact(name): redacted_under(name, part) for name, part in value.items()}
    if isinstance(value, list):
        return [_redacted(part) for part in value]
    return value


def redacted_under(name: str, value: str, clean: Callable[[str], str] = redact) -> str:
    """A value's name may be all that shows it to be a secret."""
    label = f"{redact(name)}: "
    return clean(label + value).removeprefix(label)
