"""Decide whether a step failed."""

import re
from enum import Enum, auto

from hardwon.learn.commands.call import Effect
from hardwon.learn.commands.content import prints_content
from hardwon.learn.commands.scripts import Script
from hardwon.learn.errors.causes import Report
from hardwon.learn.errors.wordings import Role
from hardwon.model.evidence import Record

_SHORT_OUTPUT = 12
"""In an output of this many lines, a complaint anywhere is the point of it."""
_ENDING = 3
_INTERRUPTED_CODES = (130, 143, -2, -15)
_NOT_RUN = re.compile(
    r"""user[ ](?:doesn't[ ]want|does[ ]not[ ]want|rejected|denied|declined|cancel) | (?:by|from)[ ](?:the[ ])?user\b
      | permission[ ]to[ ]use[ ].{0,200}denied | requested[ ]permissions | requires[ ]approval | sibling[ ]tool[ ]call
      | ^\W*(?:tool[ ]call[ ]|request[ ])?(?:was[ ])?cancell?ed\b | ^kernel[ ]interrupted | action[ ]not[ ]provided""",
    re.IGNORECASE | re.VERBOSE,
)
_REFUSED = re.compile(
    r"The user doesn't want to|\[Request interrupted|Permission (?:to use \w|for this (?:action|tool))"
    r"|Cancelled: parallel|.{0,300} was blocked\. For security"
)
_UNFINISHED = re.compile(
    r"It is still running|Process running with session|^Command running in background|^KeyboardInterrupt|^\^C",
    re.MULTILINE,
)
_OPENS_AS_ERROR = re.compile(
    r"""(?ix) \W{0,3}(?:error|fatal|panic|usage)\b | (?:[\w.-]{1,30}|\(eval\):\d+):[ ]
      (?:error|not[ ]found|no[ ]|command)
    | (?:unknown|invalid)[ ](?:flag|option|command|argument|json) | failed[ ]to[ ] | \{\s*"errors?" | \w{1,40}error:"""
)
_SPOKEN = re.compile(r"\S{1,300}: ")
_NOT_INSTALLED = re.compile(r"command not found|: not found$", re.MULTILINE)
_HARMLESS = re.compile(r"(?i)deprecat|\wWarning|experimental|running pip as|^npm warn")
_REPORTS_A_DEED = re.compile(r"(?i)(?:Created|Initiali[sz]ed|Installed|Saved|Switched|Generated|Wrote) ")
_REDIRECTS = re.compile(r"(?i)\W*(?:try|did you mean|use .{1,80} (?:instead|to (?!see|view|list|show))|please)\b")
_SHOWS_FILE = re.compile(r"(?i)\[File: |edit was successful|.{0,200}\b(?:has been (?:updated|edited)|successfully)")


class Result(Enum):
    PASSED = auto()
    FAILED = auto()
    UNFINISHED = auto()
    """It was still running, or was interrupted, without an error."""
    NOT_RUN = auto()
    """It was refused or cancelled."""


def result_of(record: Record, script: Script, report: Report) -> Result:
    flagged = bool(record.exit_code) or bool(record.is_error)
    opening = report.output[:400].strip()
    if not record.exit_code and (_REFUSED.match(opening) or (opening.count("\n") < 4 and _is_refusal(record, opening))):
        return Result.NOT_RUN
    if script.calls and all(call.effect in (Effect.VIEW, Effect.NONE) for call in script.calls):
        missing_program = record.exit_code != 0 and opening.count("\n") < 1 and _NOT_INSTALLED.search(opening)
        return Result.FAILED if missing_program else Result.PASSED
    if record.exit_code in _INTERRUPTED_CODES or _UNFINISHED.search(report.output[-600:]):
        return Result.UNFINISHED
    if _asks_for_help(script) and re.match(r"(?i)usage\b", opening):
        return Result.PASSED
    if flagged:
        if _answers_by_exit_code(script):
            return Result.FAILED if _opens_as_error(report) else Result.PASSED
        probe_found_nothing = script.ends_in_search or any(
            call.effect in (Effect.VIEW, Effect.NONE) for call in script.calls[-1:]
        )
        return Result.PASSED if probe_found_nothing and not _reads_as_failure(report) else Result.FAILED
    stated = record.exit_code is not None or record.is_error is not None
    return Result.FAILED if _output_fails(script, report, stated_success=stated) else Result.PASSED


def _output_fails(script: Script, report: Report, *, stated_success: bool) -> bool:
    forms = {call.form for call in script.calls}
    if forms == {"edit"}:
        return (
            not stated_success and not _SHOWS_FILE.match(report.output.lstrip()) and _opens_badly(report, strict=False)
        )
    if stated_success and (forms == {"api"} or _only_prints(script)):
        speaks = report.output.startswith(tuple(f"{call.program}: " for call in script.calls))
        return (speaks or _opens_as_error(report)) and not script.expects_failure
    if forms == {"api"}:
        return _opens_badly(report, strict=True)
    if script.expects_failure and all(call.effect.value <= Effect.QUERY.value for call in script.calls):
        return report.exception is not None
    if _asks_for_help(script):
        return report.exception is not None or _opens_badly(report, strict=True)
    if stated_success and not script.hides_failure:
        return _ends_in_error(report)
    if stated_success and len(script.calls) > 2 and not _is_labelled(report):
        return False  # among several commands' outputs, a mere complaint is too often one's ordinary text
    if any(call.effect is Effect.VIEW for call in script.calls):
        return _opens_badly(report, strict=True) or (
            script.calls[-1].effect is not Effect.VIEW and _ends_in_error(report)
        )
    # Python reports a failure as a traceback or as its last word. A complaint before that is a library's remark.
    return _reads_as_failure(report, last_line_only=any(call.program == "python" for call in script.calls))


def _is_refusal(record: Record, opening: str) -> bool:
    return record.is_error is not False and _NOT_RUN.search(opening) is not None


def _asks_for_help(script: Script) -> bool:
    return any(call.args[-1:] in (("--help",), ("-h",), ("help",), ("--version",)) for call in script.calls[-1:])


def _only_prints(script: Script) -> bool:
    """What it prints is code, history or other people's words, and those speak of errors all the time."""
    work = [call for call in script.calls if call.effect not in (Effect.VIEW, Effect.NONE)]
    return bool(work) and all(prints_content(call) for call in work)


def _answers_by_exit_code(script: Script) -> bool:
    return any(
        call.operands[:2] == ("pr", "checks") or {"--exit-code", "--exit-status", "--is-ancestor"} & {*call.args}
        for call in script.calls[-1:]
    )


def _is_labelled(report: Report) -> bool:
    if report.exception is not None or report.numbers(Role.ERROR, Role.VERDICT):
        return True
    return any(_SPOKEN.match(report.lines[number]) for number in report.numbers(Role.COMPLAINT))


def _opens_as_error(report: Report) -> bool:
    return _OPENS_AS_ERROR.match(report.output.lstrip()[:200]) is not None


def _opens_badly(report: Report, *, strict: bool) -> bool:
    first = next((line for line in report.lines if line.strip()), "")
    role = Report(first[:120]).roles[0]
    if not strict:
        return role in (Role.ERROR, Role.COMPLAINT, Role.HINT)
    return role in (Role.ERROR, Role.VERDICT) or (
        role is Role.COMPLAINT and first[0] not in "{[" and len(report.lines) < 4
    )


def _ends_in_error(report: Report) -> bool:
    """Clients of databases and web services print an error and still exit with 0."""
    last = next((line for line in reversed(report.lines) if line.strip()), "")
    ending = Report(last)
    refused = (
        re.match(r"(?:NO|WRONG|BUSY|CROSS|READ|MIS|OOM)[A-Z]* [A-Za-z]", last) and ending.roles[0] is Role.COMPLAINT
    )
    return ending.roles[0] is Role.ERROR or bool(refused)


def _reads_as_failure(report: Report, *, last_line_only: bool = False) -> bool:
    said = [number for number, role in enumerate(report.roles) if role is not Role.NOISE]
    errors = report.numbers(Role.ERROR, Role.VERDICT)
    successes = report.numbers(Role.SUCCESS)
    if report.exception is not None:
        errors = sorted([*errors, report.exception])
    if successes and successes[-1] > max(errors, default=-1) and not report.numbers(Role.VERDICT):
        return False
    if report.exception is not None or report.numbers(Role.VERDICT):
        return True
    plain = report.numbers(Role.PLAIN)
    if errors and sum(number > errors[-1] for number in plain) <= 2 * _SHORT_OUTPUT:
        return True
    if said and report.roles[said[0]] is Role.PLAIN and _REPORTS_A_DEED.match(report.lines[said[0]]):
        return False  # what follows good news is mostly advice
    if said and report.roles[said[-1]] is Role.PLAIN and report.lines[said[-1]].endswith((" saved", " written")):
        return False
    if (
        len(said) <= _ENDING
        and not last_line_only
        and any(_REDIRECTS.match(report.lines[number]) for number in said[1:])
    ):
        return True
    telling = said[-1:] if last_line_only else said if len(said) <= _SHORT_OUTPUT else said[-_ENDING:]
    if any(report.roles[number] is Role.COMPLAINT for number in telling):
        return True
    if said and len(said) <= _ENDING and report.roles[said[-1]] is Role.WARNING:
        return not _HARMLESS.search(report.lines[said[-1]])  # a check that prints nothing but warnings has failed
    return any(line.lower().startswith("usage:") for line in report.lines[:1])
