"""Outline one record for search."""

from dataclasses import dataclass

from hardwon.learn.commands.tools import read_calls, tool_name
from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.failures import Result, result_of
from hardwon.learn.errors.output import plain_lines
from hardwon.learn.errors.symptoms import failing_call, symptom_of
from hardwon.learn.steps import command_and_output
from hardwon.learn.words import shorten
from hardwon.model.evidence import Record

_TITLE_LENGTH = 100
# The model's time grows with these lengths, and is most of an ingest's. The rest of a text is found by its words.
_MESSAGE_GIST = 500
_THOUGHT_GIST = 200
_COMMAND_GIST = 80
_ERROR_GIST = 200


@dataclass(frozen=True)
class Outline:
    tool: str | None
    title: str
    gist: str
    """The telling part, which stands for the record's meaning. A call that passed has none: its words find it."""


def outline(record: Record) -> Outline:
    if record.role != "tool_result":
        length = _THOUGHT_GIST if record.role == "assistant" else _MESSAGE_GIST
        return Outline(None, shorten(record.text, _TITLE_LENGTH), shorten(record.text, length))
    command, output = command_and_output(record)
    script, report = read_calls(command, record.tool), ToolOutput(output)
    if result_of(record, script, report).verdict is Result.FAILED:
        symptom = symptom_of(report, failing_call(script, report), record.tool)
        error = shorten(symptom.error, _ERROR_GIST)
        gist = f"{shorten(command, _COMMAND_GIST)}\n{error}".strip()
        return Outline(symptom.tool or None, shorten(command or error, _TITLE_LENGTH), gist)
    main = max(reversed(script.calls), key=lambda call: call.effect.value, default=None)
    tool = tool_name(record.tool or "") or (main.program if main else "")
    gist = "" if command else shorten(" ".join(plain_lines(output[:1000])), _MESSAGE_GIST)
    return Outline(tool or None, shorten(command or gist, _TITLE_LENGTH), gist)
