"""Read what was pasted into a message: commands, a terminal's transcript, or an error."""

import re
from dataclasses import dataclass

from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.lines import role_of
from hardwon.learn.errors.wordings import Role
from hardwon.learn.threads.shell_talk import is_command, is_program

PROMPT = re.compile(r"\s*(?:\([\w.-]+\) )?(?:(?:[\w.-]+@[\w.-]+[: ]\S* ?)?[$%\u276f]|\S+@\S+#|PS [^>]{1,200}>) (?=\S)")
_FAILING = (Role.ERROR, Role.COMPLAINT, Role.VERDICT)
_INTRODUCED = re.compile(
    r"""(?ix)\b(?: get(?:ting|s)? | got | see(?:ing)? | hit(?:ting)? | says | saying | throw(?:s|ing) | prints | shows
    | giv(?:es|ing)(?:[ ]me)? | (?:fail(?:s|ed|ing)|di(?:es|ed)|dying|crash(?:es|ed|ing)|errors|exits|stops)[ ]with )
    (?:[ ](?:this|that|an?|the|following|same|new|different|weird))* (?:[ ](?:error|message)(?=:))? :?[ ]+"""
)
_AFTERTHOUGHT = re.compile(
    r"(?i)[.,]? (?:- )?(?:any ideas|any(?:one|body)|has any|what am I|how do I|help\b|when(?:ever)? (?:I|we|\w+ing)\b"
    r"|every time|since (?:this|yesterday|the|I)|on (?:my|main|staging|CI)\b|after (?:I|the|\w+ing)\b"
    r"|and I\b|again\b).*"
)
_PERSONAL = re.compile(r"(?i)\b(?:i|i'm|i've|my|me|we|our|anyone|hey|hi|folks|guys|thanks|lol)\b|\?$")
_SPOKEN = re.compile(r"[a-z/.-][\w/.\[\]-]*: \S")
_LABELS = ("npm ERR!", "npm error", "Error ", "Uncaught ", "[")
_STOCK_PHRASE = re.compile(
    r"(?i)\b(?:not found|permission denied|no such \w+|connection refused|no space left|already in use)\b"
    r"|^(?-i:Cannot|Could not|Unable to|Failed to) "
)
_LABEL_BEFORE = re.compile(r"[^:]{1,200}: +")
_IN_QUOTES = re.compile(r'"([^"]{12,500})"')


@dataclass(frozen=True)
class Paste:
    commands: tuple[str, ...] = ()
    error: str | None = None
    """With commands, the last of them failed with it."""


def read_block(text: str) -> Paste:
    lines = [line for line in text.replace("\\\n", "\0").split("\n") if line.strip()]
    lines = [re.sub(r" ?\0\s*", " ", line) for line in lines]
    if any(map(PROMPT.match, lines)):
        return _transcript(lines)
    code = [line.strip() for line in lines if not line.lstrip().startswith("#")]
    if code and is_command(code[0]):
        if any("<<" in line or line.endswith(("; do", "; then")) for line in code):
            return Paste((text.strip(),))
        count = next((index for index, line in enumerate(code) if not is_command(line)), len(code))
        return Paste(tuple(code[:count]), _error_in(code[count:]))
    return Paste(error=_error_in(lines))


def read_span(text: str) -> Paste:
    command = text[found.end() :] if (found := PROMPT.match(text)) else text
    if found or is_command(command):
        return Paste((command.strip(),))
    return Paste(error=text.strip() if " " in text.strip() and role_of(text[:600]) in _FAILING else None)


def bare_error(line: str, *, is_announced: bool) -> tuple[int, int] | None:
    """Where a line of prose holds an error. `is_announced` when the line before ended in a colon."""
    if role_of(line[:600]) not in _FAILING:
        return None
    if _is_output(line) or (is_announced and not _PERSONAL.search(line)):
        return 0, _end(line, 0)
    if (quoted := _IN_QUOTES.search(line)) and role_of(quoted[1]) in _FAILING:
        return quoted.span(1)
    for lead in filter(None, (_INTRODUCED.search(line), _LABEL_BEFORE.match(line))):
        said = line[lead.end() : _end(line, lead.end())]
        is_meant = _is_output(said) or (lead.re is _INTRODUCED and not _PERSONAL.search(said))
        is_vague = re.match(r"(?i)errors?\b(?!:)", said) and ":" not in said
        if is_meant and not is_vague and " " in said and "\ue000" not in said and role_of(said[:600]) in _FAILING:
            return lead.end(), lead.end() + len(said)
    said = line[: _end(line, 0)]
    return (
        (0, len(said)) if _STOCK_PHRASE.search(said) and not _PERSONAL.search(said) and "\ue000" not in said else None
    )


def _is_output(line: str) -> bool:
    """It opens as a program's line does, and not as a person's."""
    opening = " ".join(line.split()[:2])[:200]
    is_labelled = role_of(opening.partition(" ")[0]) is Role.ERROR or opening.startswith(_LABELS)
    if re.match(r"(?i)errors? [a-z]", line) and ":" not in line:
        return False
    return is_labelled or bool(_SPOKEN.match(line) and not _PERSONAL.search(line))


def _end(line: str, start: int) -> int:
    afterthought = _AFTERTHOUGHT.search(line, start)
    return afterthought.start() if afterthought else len(line)


def _transcript(lines: list[str]) -> Paste:
    """Up to the first command that failed."""
    runs: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        if prompt := PROMPT.match(line):
            runs.append((line[prompt.end() :].strip(), []))
        else:
            runs[-1][1].append(line)
    commands: list[str] = []
    for command, output in runs:
        commands += filter(None, [command])
        if error := _error_in(output):
            return Paste(tuple(commands), error)
    return Paste(tuple(commands))


def _error_in(lines: list[str]) -> str | None:
    report = ToolOutput("\n".join(lines))
    speaker, colon, said = "".join(lines[:1]).partition(": ")
    complains = colon and is_program(speaker) and said.count(" ") > 2
    fails = lines and (complains or report.exception is not None or report.numbers(*_FAILING))
    return report.output if fails and report.cause else None
