"""A command of the user's own that prints evidence JSONL, in place of the built-in fetch."""

import io
import os
import signal
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, Any

from hardwon.connectors.cursor import Reading
from hardwon.connectors.evidence import Evidence, without_secrets
from hardwon.connectors.live.job import Job
from hardwon.formats.chat.channels import has_prefix, plain_name
from hardwon.formats.json_values import json_values, unbroken
from hardwon.learn.words import digest
from hardwon.model.problems import HardwonError, InvalidInputError, TooLargeError, UnavailableError

_NAME = "AIW_MATTERMOST_SYNC_CMD"
_MOST_BYTES = 256 * 1024 * 1024
_DEFAULT_SECONDS = 600
_REQUIRED = ("channel", "timestamp", "message")


def fetch(job: Job, command: str) -> Iterator[Reading]:
    credential = job.workspace.variable(job.connector.secret_env) or ""
    by_source: dict[str, dict[str, Evidence]] = defaultdict(dict)
    with TemporaryFile() as output, io.TextIOWrapper(output, "utf-8-sig", "surrogateescape") as text:
        _run(job, command, output, credential)
        output.seek(0)
        try:
            for place, value in unbroken(json_values(text)):
                message = Evidence.clean(_fields(value, job.name, place), credential, f"{place}: ")
                if message.deleted and not value.get("source"):
                    for source in _holders(job, message.id, by_source) or [job.name]:
                        by_source[source][message.id] = message
                elif message.deleted or _is_wanted(job, message.channel):
                    by_source[message.source][message.id] = message
        except HardwonError as error:
            raise InvalidInputError(f"{_NAME} printed something other than evidence JSONL: {error}") from None
    for source, found in by_source.items():
        gone = [id for id, one in found.items() if one.deleted]
        yield Reading(source, f"command:{source}", [one for one in found.values() if not one.deleted], gone, {}, source)


def _run(job: Job, command: str, output: IO[bytes], credential: str) -> None:
    is_set = "timeout_seconds" in job.connector.model_fields_set
    seconds = job.connector.timeout_seconds if is_set else _DEFAULT_SECONDS
    environment = {**os.environ, "AIW_CHANNEL_PREFIX": job.workspace.channel_prefix}
    with (
        TemporaryFile() as errors,
        subprocess.Popen(
            command,
            shell=True,
            cwd=job.workspace.root,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            start_new_session=True,
        ) as process,
    ):
        try:
            _wait(process, seconds, output, errors)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            process.wait()  # after an interrupt, Popen itself does not
            raise
        if process.returncode:
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - 100_000))
            said = without_secrets(errors.read().decode(errors="replace"), credential).strip()[-400:]
            raise UnavailableError(f"{_NAME} exited with {process.returncode}" + (f": {said}" if said else ""))


def _wait(process: subprocess.Popen[bytes], seconds: float, *outputs: IO[bytes]) -> None:
    deadline = time.monotonic() + seconds
    while process.returncode is None:
        if time.monotonic() > deadline:
            raise UnavailableError(f"{_NAME} timed out after {seconds:g} s: raise `timeout_seconds`")
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1)
        if sum(os.fstat(one.fileno()).st_size for one in outputs) > _MOST_BYTES:
            raise TooLargeError(f"{_NAME} printed more than {_MOST_BYTES // 2**20} MiB")


def _fields(value: Any, source: str, place: str) -> dict[str, Any]:
    """The standard shape has no id. Without one, a message is known by all that it says."""
    if not isinstance(value, dict):
        raise InvalidInputError(f"{place}: expected a JSON object")
    if not value.get("deleted") and (missing := [name for name in _REQUIRED if value.get(name) is None]):
        raise InvalidInputError(f"{place}: it has no `{missing[0]}`")
    metadata = value["metadata"] if isinstance(value.get("metadata"), dict) else {}
    ids = (where.get(name) for where in (value, metadata) for name in ("id", "post_id", "message_id"))
    id = next(filter(None, ids), None)
    if not id and value.get("deleted"):
        raise InvalidInputError(f"{place}: a deletion needs an `id`")
    said = (without_secrets(str(value.get(name)), "") for name in (*_REQUIRED, "username"))
    url = value.get("url") or metadata.get("url") or metadata.get("permalink")
    own = {name: part for name, part in value.items() if name in Evidence.model_fields}
    return own | {"source": value.get("source") or source, "id": id or digest(*said), "url": url}


def _holders(job: Job, id: str, by_source: dict[str, dict[str, Evidence]]) -> list[str]:
    """A deletion need not repeat the `source` that its message named."""
    earlier = [one.source for one in job.cursor.channels.values() if id in one.seen]
    return [*earlier, *(source for source, found in by_source.items() if id in found)]


def _is_wanted(job: Job, channel: str) -> bool:
    named = set(map(plain_name, job.connector.channels))
    return has_prefix(channel, job.workspace.channel_prefix) and (not named or plain_name(channel) in named)
