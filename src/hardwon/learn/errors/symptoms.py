"""Reduce a failure to what identifies it."""

import re
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.scripts import Script
from hardwon.learn.commands.tools import read_calls, tool_name
from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.errors.masks import mask, says_little
from hardwon.learn.fixes.packages import missing_module
from hardwon.learn.words import digest, is_file, mentions, terms
from hardwon.model.occurrences import Symptom

_MAX_COMMAND_LENGTH = 4000
_MAX_CONTEXT = 12

# Who says it, and where, is not part of what is said.
_SPEAKER = re.compile(
    r"""^(?: (?:(?:ba|z|da)?sh|-bash):(?:[ ]-c:)?(?:[ ](?:line[ ])?(?:<n>|\d+):)? | (?:/\S+/)?python[\d.]*:
    | (?:\(eval\)|zsh):(?:\w+:)?(?:<n>|\d+):
    | (?:[\w.]+(?:Error|Exception)|(?i:error|fatal)): | [\[(]?<(?:time|n|id)>[\])]?[:,]? | \[rank\d+\]: | - )[ ]*""",
    re.VERBOSE,
)
_NOT_FOUND = re.compile(r"^command not found: (\S+)$|^(\S+): not found$")
_IMPORTER = re.compile(r"""(?<=['"]) (?:imported )?(?:from|in) ['"]?[^\s'"]*[./<][^\s'"]*['"]?$""")
_NAME = re.compile(r"""'[^']*'|"[^"]*"|`[^`']*[`']|\S*[\d_/.@<A-Z-]\S*[^\s:,.]""")


def read_symptom(error: str, command: str | None = None, tool: str | None = None) -> Symptom:
    """The symptom of a question, or of a fix that a person wrote."""
    report = ToolOutput(error)
    return symptom_of(report, failing_call(read_calls(command, tool), report) if command else None, tool)


def symptom_of(report: ToolOutput, call: Call | None, tool: str | None) -> Symptom:
    said = [statement(line) for line in report.cause]
    vague = says_little(report.cause)
    return Symptom(
        tool=_tool(call, tool),
        command=call.line[:_MAX_COMMAND_LENGTH] if call else "",
        error="\n".join(report.cause),
        signature=digest(*said, *(_purpose(call) if vague and call else ())),
        shape=digest(*(_NAME.sub("*", line) for line in said[:1])),
        vague=vague,
        asides=tuple(report.asides) if report.exception is None else (),
        context=tuple(report.own_files[-_MAX_CONTEXT:]),
        site=report.site,
        raiser=report.raiser,
    )


def statement(line: str) -> str:
    """A line of an error as it is compared."""
    finding = read_finding(line)
    said = without_speaker(mask(finding.message if finding else line))
    said = _IMPORTER.sub("", said) if missing_module(said) else said
    return _NOT_FOUND.sub(lambda found: f"{found[1] or found[2]}: command not found", said).rstrip(".")


def without_speaker(line: str) -> str:
    """The line without its labels, if it is a sentence without them."""
    while (speaker := _SPEAKER.match(line)) and line.count(" ", speaker.end()) >= 2:
        line = line[speaker.end() :]
    return line


def failing_call(script: Script, report: ToolOutput) -> Call | None:
    """The call of a compound command that the error points at, or else the last one that does real work."""
    if len(script.calls) < 2:
        return next(iter(script.calls), None)
    cause = "\n".join(report.cause)
    files = {basename(path) for path in report.frames}

    def blame(call: Call) -> tuple[bool, ...]:
        speaks = any(mentions(line[:80], f"{call.program}:") for line in report.cause)
        does_work = call.effect not in (Effect.NONE, Effect.VIEW) and not (call.writes and call.program in _WRITERS)
        runs_the_file = any(basename(operand) in files for operand in call.operands)
        is_set_up = call.program in _SET_UP
        is_blamed = any(len(word) > 4 and line.endswith(f" {word}") for word in call.operands for line in report.cause)
        return (
            speaks,
            is_blamed,
            does_work,
            not is_set_up,
            runs_the_file,
            bool(call.terms & terms(cause)) and report.exception is None,
        )

    return max(reversed(script.calls), key=blame)


_WRITERS = ("cat", "echo", "printf", "sed", "tee")
_SET_UP = ("export", "source", ".", "unset", "mkdir", "rm", "touch", "cp", "mv", "chmod", "ln", "cd")


def _tool(call: Call | None, tool: str | None) -> str:
    named = tool_name(tool or "")
    if call and (not named or (call.form == "shell" and named in ("python", "ipython", "jupyter", "notebook"))):
        return call.program
    return named


def _purpose(call: Call) -> list[str]:
    """What a command is run on, whatever its flags."""
    if call.form != "shell" or call.body:
        return [call.program, mask(call.text[:500])]
    targets = [operand for operand in call.operands if is_file(operand.partition("::")[0])] or call.operands
    return [call.program, *(basename(target) for target in targets[:3])]
