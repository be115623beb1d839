"""Reach a Temporal server."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from temporalio.client import Client
from temporalio.envconfig import ClientConfig
from temporalio.service import RPCError, RPCStatusCode

from hardwon.model.problems import HardwonError, InvalidInputError, UnavailableError
from hardwon.redaction import redact

_PATIENCE = 10


@asynccontextmanager
async def connected() -> AsyncIterator[Client]:
    """By TEMPORAL_HOSTPORT and the SDK's own settings. Inside, the server's errors become one-line messages."""
    try:
        config = ClientConfig.load_client_connect_config()
    except (RuntimeError, OSError, ValueError) as error:
        raise InvalidInputError(f"Temporal's settings cannot be read: {_line(error)}") from None
    address = os.environ.get("TEMPORAL_HOSTPORT", "").strip() or config.get("target_host") or "localhost:7233"
    config["target_host"] = address
    try:
        client = await asyncio.wait_for(Client.connect(**config), _PATIENCE)
    except (RuntimeError, OSError, ValueError) as error:
        if "InvalidCertificate" in str(error):
            raise UnavailableError(
                f"the Temporal server's certificate is not trusted at {redact(address)}: "
                "set TEMPORAL_TLS_SERVER_CA_CERT_PATH, and TEMPORAL_TLS_SERVER_NAME if it is for another name"
            ) from None
        cause = "connection refused" if "refused" in str(error).lower() else _line(error) or "it timed out"
        raise UnavailableError(
            f"no Temporal server answers at {redact(address)} ({cause}): start one, or set TEMPORAL_HOSTPORT"
        ) from None
    try:
        yield client
    except RPCError as error:
        raise problem_of(error) from None


def problem_of(error: RPCError) -> HardwonError:
    refusals = (
        RPCStatusCode.INVALID_ARGUMENT,
        RPCStatusCode.NOT_FOUND,
        RPCStatusCode.PERMISSION_DENIED,
        RPCStatusCode.UNAUTHENTICATED,
    )
    return (InvalidInputError if error.status in refusals else UnavailableError)(f"Temporal: {_line(error)}")


def _line(error: Exception) -> str:
    return redact(" ".join(str(error).split()))[:300]
