"""OTLP's rules for HTTP: how a request is packed, and the form of every reply."""

import gzip
import io
import zlib
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Response
from google.protobuf import json_format
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status
from starlette.datastructures import Headers

from hardwon.model import limits
from hardwon.model.fields import storable
from hardwon.model.problems import InvalidInputError, TooLargeError

PATH = "/v1/traces"
PROTOBUF = "application/x-protobuf"
JSON = "application/json"
TOO_LARGE = f"the body is over {limits.MAX_REQUEST_BYTES // 2**20} MiB, packed or unpacked: send smaller batches"


class UnsupportedMediaError(InvalidInputError):
    status = 415


def media_type(headers: Headers) -> str:
    return headers.get("content-type", "").partition(";")[0].strip().lower()


def unpacked(body: bytes, headers: Headers) -> bytes:
    if media_type(headers) not in (PROTOBUF, JSON):
        raise UnsupportedMediaError(f"Content-Type: send {PROTOBUF} or {JSON}")
    encoding = headers.get("content-encoding", "").strip().lower()
    if encoding in ("", "identity"):
        return body
    if encoding != "gzip":
        raise UnsupportedMediaError("Content-Encoding: use gzip, or none")
    try:
        whole = gzip.GzipFile(fileobj=io.BytesIO(body)).read(limits.MAX_REQUEST_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InvalidInputError("Content-Encoding says gzip, but the body is not, or is cut off") from None
    if len(whole) > limits.MAX_REQUEST_BYTES:
        raise TooLargeError(TOO_LARGE)
    return whole


def reply(asked: Headers, message: Message, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In the request's own encoding."""
    if media_type(asked) == PROTOBUF:
        return Response(message.SerializeToString(), status, headers, PROTOBUF)
    return Response(json_format.MessageToJson(message, indent=None), status, headers, JSON)


def refusal(asked: Headers, status: int, detail: str, headers: Mapping[str, str] | None) -> Response:
    status = HTTPStatus.BAD_REQUEST if status == HTTPStatus.UNPROCESSABLE_ENTITY else status
    return reply(asked, Status(message=storable(detail)), status, headers)
