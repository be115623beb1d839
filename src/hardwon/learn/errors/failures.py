"""Decide whether a step failed."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from hardwon.learn.commands.call import Effect
from hardwon.learn.commands.content import prints_content
from hardwon.learn.commands.scripts import Script
from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.reading import reads_as_failure
from hardwon.learn.errors.wordings import Role
from hardwon.learn.rules import Rule, Table
from hardwon.model.endings import NO_ENDING, NOT_RUN, UNREAD_FAILURE
from hardwon.model.evidence import Record

_IDLE = (Effect.VIEW, Effect.NONE)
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
_REFUSING_CODE = re.compile(r"(?:NO|WRONG|BUSY|CROSS|READ|MIS|OOM)[A-Z]* [A-Za-z]")
_MASKED = re.compile(r"(?:[2&]> ?[\w/.-]+|> ?[\w/.-]+ 2>&1) ?(?:\|\||;) ?(?:true|echo [^$|;]*)$")
_SPOKEN = re.compile(r"\S{1,300}: ")
_NOT_INSTALLED = re.compile(r"command not found|: not found$", re.MULTILINE)
_SHOWS_FILE = re.compile(r"(?i)\[File: |edit was successful|.{0,200}\b(?:has been (?:updated|edited)|successfully)")


class Result(Enum):
    PASSED = auto()
    FAILED = auto()
    UNFINISHED = auto()
    """It was still running, or was interrupted, without an error."""
    NOT_RUN = auto()
    """It was refused or cancelled."""


@dataclass(frozen=True)
class _Ending:
    record: Record
    script: Script
    output: ToolOutput
    opening: str
    forms: set[str]

    @property
    def is_flagged(self) -> bool:
        return bool(self.record.exit_code or self.record.is_error)

    @property
    def is_stated(self) -> bool:
        return self.record.exit_code is not None or self.record.is_error is not None

    @property
    def asks_for_help(self) -> bool:
        return any(
            call.args[-1:] in (("--help",), ("-h",), ("help",), ("--version",)) for call in self.script.calls[-1:]
        )

    @property
    def opens_as_error(self) -> bool:
        return _OPENS_AS_ERROR.match(self.opening[:200]) is not None

    def opens_badly(self, *, strict: bool = True) -> bool:
        first = next((line for line in self.output.lines if line.strip()), "")
        role = ToolOutput(first[:120]).roles[0]
        if not strict:
            return role in (Role.ERROR, Role.COMPLAINT, Role.HINT)
        is_brief = len(self.output.lines) < 4 and not first.startswith(("{", "["))
        return role in (Role.ERROR, Role.VERDICT) or (role is Role.COMPLAINT and is_brief)

    @property
    def ends_in_error(self) -> bool:
        last = next((line for line in reversed(self.output.lines) if line.strip()), "")
        role = ToolOutput(last).roles[0]
        return role is Role.ERROR or (role is Role.COMPLAINT and _REFUSING_CODE.match(last) is not None)


RESULT: Table[_Ending, Result] = Table("result", Result.PASSED, "Nothing shows a failure.")


def result_of(record: Record, script: Script, output: ToolOutput) -> Rule[Result]:
    forms: set[str] = {call.form for call in script.calls}
    return RESULT.judge(_Ending(record, script, output, output.output[:400].strip(), forms))


def _failed_if(has_failed: object) -> Result:
    return Result.FAILED if has_failed else Result.PASSED


@RESULT.rule(
    Result.NOT_RUN,
    fires="git push … The user doesn't want to proceed with this tool use.",
    spares="git push ✗ Permission denied (publickey).",
)
def was_refused(end: _Ending) -> object:
    """A call that a person or the agent's harness refused never ran."""
    may_be = end.opening.count("\n") < 4 and end.record.is_error is not False
    is_stated = end.record.text.startswith(NOT_RUN) or _REFUSED.match(end.opening)
    return not end.record.exit_code and (is_stated or (may_be and _NOT_RUN.search(end.opening)))


@RESULT.decides(fires="grep Error app.log ✓ Error: disk full", spares="./report.sh ✓ Error: disk full")
def only_looks(end: _Ending) -> Result | None:
    """What `cat`, `grep` or `ls` print is content, and finding nothing is an answer. Only a missing program fails."""
    if not end.script.calls or not all(call.effect in _IDLE for call in end.script.calls):
        return None
    return _failed_if(end.record.exit_code != 0 and "\n" not in end.opening and _NOT_INSTALLED.search(end.opening))


@RESULT.rule(Result.UNFINISHED, fires="npm run build … compiling\n^C", spares="npm run build … compiling")
def was_cut_short(end: _Ending) -> object:
    """It was interrupted, is still running, or ended in words that cannot be read."""
    is_open = end.record.exit_code in _INTERRUPTED_CODES or end.record.text.endswith((NO_ENDING, UNREAD_FAILURE))
    return is_open or _UNFINISHED.search(end.output.output[-600:])


@RESULT.rule(Result.UNFINISHED, fires="tsc 2>/dev/null || true ✓", spares="tsc 2>/dev/null ✓")
def hides_its_result(end: _Ending) -> bool:
    """Its errors were sent elsewhere and its exit code was thrown away, so nothing shows how it ended."""
    masked = _MASKED.search((end.record.command or "")[-300:])
    return masked is not None and end.opening in masked[0]


@RESULT.rule(
    Result.PASSED, fires="./deploy.sh --help ✗ usage: deploy.sh ENV", spares="./deploy.sh ✗ usage: deploy.sh ENV"
)
def shows_its_usage(end: _Ending) -> object:
    """Help that was asked for is no error, whatever the exit code."""
    return end.asks_for_help and re.match(r"(?i)usage\b", end.opening)


@RESULT.decides(fires="gh pr checks 12 ✗ lint fail 20s", spares="gh pr merge 12 ✗ lint fail 20s")
def answers_by_exit_code(end: _Ending) -> Result | None:
    """The exit code of `git diff --exit-code` or `gh pr checks` is the answer to a question."""
    asks = any(
        call.operands[:2] == ("pr", "checks") or {"--exit-code", "--exit-status", "--is-ancestor"} & {*call.args}
        for call in end.script.calls[-1:]
    )
    return _failed_if(end.opens_as_error) if end.is_flagged and asks else None


@RESULT.decides(fires="make; grep TODO out.txt ✗ Built app", spares="grep TODO out.txt; make ✗ Built app")
def ends_in_a_probe(end: _Ending) -> Result | None:
    """The exit code is that of a last `grep` or `ls`, so the output decides."""
    is_probe = end.script.ends_in_search or any(call.effect in _IDLE for call in end.script.calls[-1:])
    return _failed_if(reads_as_failure(end.output).verdict) if end.is_flagged and is_probe else None


@RESULT.rule(Result.FAILED, fires="make ✗", spares="make ✓")
def is_flagged(end: _Ending) -> bool:
    """Its exit code or its error flag says so."""
    return end.is_flagged


@RESULT.decides(
    fires="edit app.py: a => b … Error: no match for the old text",
    spares="sed -i s/a/b/ app.py … Error: no match for the old text",
)
def editor_replies(end: _Ending) -> Result | None:
    """An editor that does not show the file or report its change has refused it."""
    if end.forms != {"edit"}:
        return None
    return _failed_if(not end.is_stated and not _SHOWS_FILE.match(end.opening) and end.opens_badly(strict=False))


@RESULT.decides(fires="git log --oneline ✓ 3f2a Handle Error: disk full", spares="git push ✓ Error: disk full")
def prints_others_words(end: _Ending) -> Result | None:
    """Code, history and an API's data speak of errors all the time, so only the tool's own opening counts."""
    work = [call for call in end.script.calls if call.effect not in _IDLE]
    if not end.is_stated or not (
        end.forms == {"api"} or (work and all(prints_content(call) or "--list" in call.args for call in work))
    ):
        return None
    speaks = end.output.output.startswith(tuple(f"{call.program}: " for call in end.script.calls))
    return _failed_if((speaks or end.opens_as_error) and not end.script.expects_failure)


@RESULT.decides(fires='refund {"id": 7} … Error: order not found', spares="./refund.sh 7 … Error: order not found")
def api_replies(end: _Ending) -> Result | None:
    """An API states its error first."""
    return _failed_if(end.opens_badly()) if end.forms == {"api"} else None


@RESULT.decides(
    fires="docker inspect db && echo up || echo absent ✓ Error: No such object: db\nabsent",
    spares="docker start db && echo up || echo absent ✓ Error: No such object: db\nabsent",
)
def expects_to_fail(end: _Ending) -> Result | None:
    """A probe with `|| echo` reports a failure as its answer."""
    is_probe = end.script.expects_failure and all(call.effect.value <= Effect.QUERY.value for call in end.script.calls)
    return _failed_if(end.output.exception is not None) if is_probe else None


@RESULT.decides(
    fires="./sync.sh --help … Copies files.\n--strict  fails on a missing file",
    spares="./sync.sh … Copies files.\n--strict  fails on a missing file",
)
def asks_for_help(end: _Ending) -> Result | None:
    """A program's help describes errors."""
    return _failed_if(end.output.exception is not None or end.opens_badly()) if end.asks_for_help else None


@RESULT.decides(
    fires="./sync.sh ✓ error: timed out, retrying\n12 files copied",
    spares="./sync.sh | tail ✓ error: timed out, retrying\n12 files copied",
)
def exits_with_zero(end: _Ending) -> Result | None:
    """No pipe hides its exit code. Only clients of databases and services end in an error and still exit with 0."""
    return _failed_if(end.ends_in_error) if end.is_stated and not end.script.hides_failure else None


@RESULT.rule(
    Result.PASSED,
    fires="git fetch; git merge; make | tail ✓ cache is not enabled",
    spares="git fetch; git merge; make | tail ✓ error: cache is not enabled",
)
def one_remark_among_many(end: _Ending) -> bool:
    """Among several commands' outputs, a mere complaint is too often one's ordinary text."""
    if not end.is_stated or len(end.script.calls) <= 2:
        return False
    output = end.output
    is_spoken = any(_SPOKEN.match(output.lines[number]) for number in output.numbers(Role.COMPLAINT))
    return not (output.exception is not None or output.numbers(Role.ERROR, Role.VERDICT) or is_spoken)


@RESULT.decides(fires="make; cat build.log … Built app\nerror: disk full", spares="make … Built app\nerror: disk full")
def also_shows_content(end: _Ending) -> Result | None:
    """Part of the output is a file or a listing, so only its two ends count."""
    if all(call.effect is not Effect.VIEW for call in end.script.calls):
        return None
    return _failed_if(end.opens_badly() or (end.script.calls[-1].effect is not Effect.VIEW and end.ends_in_error))


@RESULT.rule(Result.FAILED, fires="pytest | tail ✓ 2 failed, 5 passed", spares="pytest | tail ✓ 7 passed")
def is_worded_as_failure(end: _Ending) -> bool:
    """There is no exit code, or a pipe hides it, and the output reads as a failure."""
    return reads_as_failure(end.output, of_python=any(call.program == "python" for call in end.script.calls)).verdict
