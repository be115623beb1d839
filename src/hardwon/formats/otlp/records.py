"""A span as records. They depend on that span alone, so it may come at any time, in any batch, and again."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from hardwon.formats.agents.conversation import Conversation, is_shell_tool
from hardwon.formats.agents.fields import code_at, text_at
from hardwon.formats.agents.invalid_arguments import reworded
from hardwon.formats.agents.outputs import Output
from hardwon.formats.otlp.happenings import Exchange, ToolUse
from hardwon.formats.otlp.spans import Span
from hardwon.formats.temporal.attempts import position_at
from hardwon.learn.words import digest
from hardwon.model.evidence import Record
from hardwon.redaction import redact

_EPOCH = datetime.fromtimestamp(0, UTC)


def records_of(span: Span, told: ToolUse | Exchange) -> Iterator[Record]:
    if isinstance(told, ToolUse):
        yield _placed(_result(span, told), f"span/{span.id}", span.end)
        return
    for role, text, moment in (("user", told.prompt, span.start), ("assistant", told.reply, span.end)):
        (conversation := Conversation()).say(role, text)
        # An agent's span and its model's both hold the same words, so the words are the key.
        for record in conversation.records:
            yield _placed(record, f"{role}/{digest(redact(record.text))}", moment)


def lacks_content(use: ToolUse) -> bool:
    return use.is_hidden or (use.arguments is None and use.result is None)


def _result(span: Span, use: ToolUse) -> Record:
    conversation, code = Conversation(), code_at(span.attributes, "process.exit.code")
    has_failed = span.has_failed or use.is_error or bool(span.attributes.get("error.type"))
    text = reworded(_error(span, use), use.tool) if has_failed else use.result or ""
    conversation.call(span.id, use.tool, _named(use))
    if use.is_put_off:
        conversation.refuse(span.id, "The call was deferred.")
    elif lacks_content(use) and not (has_failed and text):
        conversation.leave_gap()
    elif code is not None:
        conversation.finish(span.id, Output(text, code), is_error=has_failed or None)
    else:
        # A span that passed proves little: many tools return their error as text.
        text = text or text_at(span.attributes, "error.type")
        conversation.answer(span.id, text, is_error=has_failed or None)
    return conversation.records[0]


def _named(use: ToolUse) -> object:
    """OpenInference gives a lone argument without its name. It is named as a Temporal activity's is."""
    is_text = isinstance(use.arguments, str)
    is_named = use.arguments is None or isinstance(use.arguments, dict) or str(use.arguments).lstrip().startswith("{")
    return use.arguments if is_named or (is_text and is_shell_tool(use.tool)) else {"arg1": use.arguments}


def _error(span: Span, use: ToolUse) -> str:
    """What the model was told, if the span has that. Otherwise the exception, as a traceback's last line gives it."""
    message = text_at(span.exception, "exception.message")
    if use.result and (not message or message in use.result):
        return use.result
    kind = text_at(span.exception, "exception.type").rpartition(".")[2]
    return f"{kind}: {message}" if kind and message else message or span.status


def _placed(record: Record, key: str, nanoseconds: int) -> Record:
    moment = _EPOCH + timedelta(microseconds=nanoseconds // 1000)
    place = {"key": key, "source_position": position_at(moment), "timestamp": moment if nanoseconds else None}
    return record.model_copy(update=place)
