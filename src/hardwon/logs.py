"""Logs as one JSON object a line, each with the id of the request that it belongs to."""

import json
import logging
import signal
import sys
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime

from hardwon.redaction import redact

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def run_as_daemon() -> None:
    """Log for a collector unless a person is watching, and on SIGTERM finish the job in hand."""
    log_to_stderr(as_json=not sys.stderr.isatty())
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def log_to_stderr(*, as_json: bool) -> None:
    handler = _ToStderr()
    handler.setFormatter(_JsonLines() if as_json else _Lines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("hardwon").setLevel(logging.INFO)


class _ToStderr(logging.Handler):
    """To whatever `sys.stderr` is at the time, which a progress bar replaces."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a full disk must not fail the request that is being logged
            sys.stderr.write(self.format(record) + "\n")


class _Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": redact(record.getMessage()),
            "request_id": request_id.get(),
            **getattr(record, "fields", {}),
            "exception": redact(self.formatException(record.exc_info)) if record.exc_info else None,
        }
        return json.dumps({name: value for name, value in entry.items() if value is not None})
