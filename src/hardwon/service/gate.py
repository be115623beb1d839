"""The gate that every write passes: secrets are taken out here, before anything else sees the request."""

import hashlib
import json
from collections.abc import Callable
from functools import cache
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
    return _admitted(request, cache(redact))  # a run's records repeat their folders, tools and roles


def _admitted(request: R, clean: Callable[[str], str]) -> R:
    sent, ready = {field: getattr(request, field) for field in request.model_fields_set}, {}
    if isinstance(request, Record) and request.command:
        ready = redact_fields({"command": request.command, "text": request.text})
    cleaned = {field: ready[field] if field in ready else _redacted(value, clean) for field, value in sent.items()}
    changed = [field for field in sent if cleaned[field] != sent[field]]
    if named := sorted(_IDENTIFIERS.intersection(changed)):
        raise InvalidInputError(f"{named[0]}: it holds what looks like a secret, so choose another")
    # Parsed again, since a mark can be longer than the secret that it stands for.
    return request.parse(cleaned) if changed else request


def digest_of(request: Request, *, without: set[str]) -> str:
    """Equal for a retry. It is taken after redaction, so that no secret can be guessed from it."""
    sent = request.model_dump(mode="json", exclude_unset=True, exclude=without)
    return hashlib.sha256(json.dumps(sent, sort_keys=True).encode()).hexdigest()


def _redacted(value: Any, clean: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, Request):
        return _admitted(value, clean)
    if isinstance(value, dict):
        return {clean(name): redacted_under(name, part, clean) for name, part in value.items()}
    if isinstance(value, list):
        return [_redacted(part, clean) for part in value]
    return value


def redacted_under(name: str, value: str, clean: Callable[[str], str] = redact) -> str:
    """A value's name may be all that shows it to be a secret."""
    label = f"{redact(name)}: "
    return clean(label + value).removeprefix(label)
