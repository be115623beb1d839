"""Take a tool's output out of what its agent wrapped around it, and find the exit code there."""

import json
import re
from dataclasses import dataclass

from hardwon.model.endings import NO_ENDING

_EDGE = 2000
"""Headers and footers are looked for this far from either end."""
_CODEX_HEADER = re.compile(r"(?:Command|Chunk ID|Wall time|Exit code): ")
_CODEX_CODE = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,10})$", re.MULTILINE)
_CODEX_SESSION = re.compile(r"^Process running with session ID (\d+)$", re.MULTILINE)
_QUOTED = re.compile(r'(?:[^"\\]++|\\.)*+')
_CLAUDE_CODE = re.compile(r"(?:Error: )?Exit code (-?\d{1,10})(?:\n|$)")
_OPENHANDS_CODE = re.compile(r"\[(?:The command completed|Command finished) with exit code (-?\d{1,10})\.?\]")
_FOOTER_LINE = re.compile(
    r"\[(?:The command completed|Command finished|Current working directory:|Python interpreter:) .*\]"
    r"|\((?:Open file|Current directory): .*\)|bash-\$ ?|Shell cwd was reset to .*|"
)
_SCREEN = re.compile(r"(?:Current terminal state:\n)?(?:New Terminal Output|Current Terminal Screen):\n")
_PROMPT = re.compile(r"(?:\(\S{1,80}\) )?[\w.-]{1,80}@[\w.-]{1,80}:\S{0,300}[#$](?: |$)")


@dataclass(frozen=True)
class Output:
    text: str
    exit_code: int | None = None
    session: str | None = None
    """The id under which the command is still running."""

    @classmethod
    def without_ending(cls, text: str) -> "Output":
        """Such a call neither failed nor confirms anything."""
        return cls(f"{text}\n{NO_ENDING}".lstrip())


def shell_output(text: str) -> Output:
    text = text.replace("\r\n", "\n")
    if found := _CLAUDE_CODE.match(text):
        return Output(without_footer(text[found.end() :]), int(found[1]))
    if screen := _SCREEN.match(text):
        return Output("\n".join(line for line in text[screen.end() :].split("\n") if not _PROMPT.match(line)).strip())
    if output := codex_output(text):
        return output
    codes = [int(code) for code in _OPENHANDS_CODE.findall(text[-_EDGE:])]
    # OpenHands says -1 of a command that has not ended.
    return Output(without_footer(text), codes[-1] if codes and codes[-1] != -1 else None)


def codex_output(text: str) -> Output | None:
    """Codex states the exit code in a header that ends in `Output:`, or beside the output in JSON."""
    if _CODEX_HEADER.match(text):
        header, ends, output = text.partition("\nOutput:")
        code, session = _CODEX_CODE.search(header), _CODEX_SESSION.search(header)
        if ends:
            return Output(output.removeprefix("\n"), int(code[1]) if code else None, session[1] if session else None)
    if text.startswith("exec_command failed for `"):
        return _sandbox_output(text)
    if text.startswith('{"output"'):
        try:
            fields = json.loads(text)
            return Output(str(fields["output"]), int(fields["metadata"]["exit_code"]))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            pass
    return None


def _sandbox_output(text: str) -> Output:
    """What the sandbox stopped is reported as a Rust value, which may be quoted inside another."""
    if "Rejected(" in text:
        return Output("Cancelled: the command was rejected")
    if 'CreateProcess { message: "Codex(' in text:
        text = _unescaped(text.partition('CreateProcess { message: "')[2])
    _, found, printed = text.rpartition('aggregated_output: StreamOutput { text: "')
    code = re.search(r"exit_code: (-?\d{1,10})", text)
    return Output(_unescaped(printed) if found else text, int(code[1]) if code else 1)


def _unescaped(quoted: str) -> str:
    """Up to the closing quote."""
    inside = _QUOTED.match(quoted)
    return re.sub(
        r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), inside[0] if inside else ""
    )


def without_footer(text: str) -> str:
    """Some agents end each output with the state of their shell."""
    lines = text.rsplit("\n", 10)
    while lines and _FOOTER_LINE.fullmatch(lines[-1][:_EDGE].rstrip("\r")):
        lines.pop()
    return "\n".join(lines)
