"""Word an exception as a history words its failure."""

from google.protobuf.json_format import MessageToDict
from temporalio.api.failure.v1 import Failure as FailureMessage
from temporalio.converter import DataConverter

from hardwon.formats.temporal.events import Failure


def failure_text(error: BaseException) -> str:
    converter, message = DataConverter.default, FailureMessage()
    try:
        converter.failure_converter.to_failure(error, converter.payload_converter, message)
    except Exception:  # its details may need the worker's own converter
        return f"{type(error).__name__}: {error}"
    return Failure.model_validate(MessageToDict(message)).text
