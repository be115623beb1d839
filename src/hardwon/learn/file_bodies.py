"""Tell where a tool's output is the body of a file that the agent read."""

import re

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.tools import read_calls, tool_name
from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.failures import Result, result_of
from hardwon.learn.words import vocabulary
from hardwon.model.evidence import Record

_READING_TOOLS = vocabulary("""
    read read_file read_text_file read_multiple_files read_many_files readfile notebookread view view_file viewer
    open open_file get_file_contents goto scroll_up scroll_down
""")
_PRINTERS = vocabulary("cat zcat bat head tail less more nl tac sed awk od xxd hexdump strings get-content")
_NUMBERED_LINE = re.compile(r"^ {0,8}\d{1,7}[\t→:]", re.MULTILINE)
_LISTING = re.compile(r" {0,8}\d{1,7}[\t→]")
_NOT_READ = re.compile(r"(?i)(?:error\b|(?:cat|sed|head|tail|nl): |file .{0,300}not (?:found|exist)).{0,500}\s?$")


def body_start(record: Record) -> int | None:
    """None if the output holds no body, as when the reading failed."""
    text, tool = record.text, tool_name(record.tool or "").rpartition("__")[2]
    if not text.strip() or _NOT_READ.match(text):
        return None
    if tool in _READING_TOOLS:
        was_read = (
            not record.is_error
            and result_of(record, read_calls("", "read"), ToolOutput(text)).verdict is not Result.NOT_RUN
        )
        return 0 if was_read else None
    script = read_calls(record.command or "", record.tool)
    if not script.calls:
        return 0 if _LISTING.match(text) else None
    if script.calls[0].form == "edit" or "edit" in tool:
        # An editor shows the file, or the part around its change.
        numbered = _NUMBERED_LINE.search(text)
        return numbered and numbered.start()
    if not any(map(_prints_a_file, script.calls)):
        return None
    # Where the command did more than read, an error is worth more than the file's absence.
    return 0 if result_of(record, script, ToolOutput(text)).verdict is Result.PASSED else None


def _prints_a_file(call: Call) -> bool:
    if call.program == "git":
        return call.operands[:1] == ("show",) and any(":" in operand for operand in call.operands)
    return call.form == "shell" and call.program in _PRINTERS and call.effect is Effect.VIEW and bool(call.operands)
