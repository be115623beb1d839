"""Read from a run which of the project's commands passed, and which forms no longer work."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.shell import parse_script
from hardwon.learn.errors.failures import Result
from hardwon.learn.errors.wordings import Role
from hardwon.learn.steps import Step, command_and_output, position_of
from hardwon.model.commands import CommandUse
from hardwon.model.evidence import Record
from hardwon.work.command_forms import CommandForm, form_of
from hardwon.work.deeds import root_of

_UNKNOWN_ROOT = "/\0"
_WORKTREE = re.compile(r"^(?:\.\w+/|\.)?worktrees/[^/]+/?")
_PROJECTS_FOLDER = re.compile(r"(?!.*\b(?:node_modules|site-packages|te?mp|worktrees)\b)(?:\w[\w.@ -]*/?){1,6}")
_MAX_FOLDER_LENGTH = 120
_ACTIVATES = re.compile(r"(?:source|\.) [\w.][\w./-]{0,60}/activate")
_ALTERS_OUTPUT = re.compile(r"\b(?:echo|printf)\b|\|&? ?(?:head|e?grep|rg|sed|awk)\b")
_SUBSHELL = re.compile(r"\( ?cd [^()]{1,2000}\)")
_LINES_READ = 12
_NAME = r"""[`'"]?([\w./:@-]{1,80}?)[`'"]?"""
_GONE = re.compile(
    rf"""(?: (?:^|\s){_NAME}:[ ](?:command[ ])?not[ ]found | (?:^|\s){_NAME}[ ]is[ ]not[ ]recognized
    | sh:[ ](?:line[ ]\d+:[ ])?{_NAME}:[ ]no[ ]such[ ]file
    | (?:command[ ]not[ ]found: | no[ ]such[ ]file[ ]or[ ]directory: | missing[ ]script: | script[ ]not[ ]found
       | no[ ]rule[ ]to[ ]make[ ]target | no[ ]task | unknown[ ]command:? | no[ ]such[ ](?:sub)?command:?
       | unrecognized[ ]subcommand | does[ ]not[ ]contain[ ]recipe | no[ ]module[ ]named | failed[ ]to[ ]spawn:
       | find[ ]a[ ]script[ ]named | know[ ]how[ ]to[ ]build[ ]task | can't[ ]open[ ]file
      )[ ]{_NAME}(?=[.:,]?(?:\s|$))
    | (?:command|task|script)[ ]{_NAME}[ ](?:not[ ]found|does[ ]not[ ]exist) )""",
    re.IGNORECASE | re.VERBOSE,
)
_REFUSES_A_FLAG = re.compile(
    r"(?i)(?:unknown|unrecogni[sz]ed|invalid|unexpected|no such) (?:\w+ )?(?:flag|option|argument)|but not defined"
)


class UseReader:
    """As a run grows, only its new steps are read."""

    def __init__(self) -> None:
        self._begin("")

    def _begin(self, root: str) -> None:
        self._root, self._place = root, _Place(root)
        self._records = self._steps = 0
        self._written: set[str] = set()
        self._uses: dict[tuple[str, str], CommandUse] = {}

    def read(self, records: Sequence[Record], steps: Sequence[Step]) -> list[CommandUse]:
        """One for each form and folder."""
        if (root := root_of(map(_as_posix, dict.fromkeys(record.cwd or "" for record in records)))) != self._root:
            self._begin(root)
        by_position = {
            position_of(one, index): one for index, one in enumerate(records[self._records :], self._records)
        }
        for step in steps[self._steps :]:
            self._follow(step, by_position[step.position])
        self._records, self._steps = len(records), len(steps)
        return list(self._uses.values())

    def _follow(self, step: Step, record: Record) -> None:
        self._place.enter(record.cwd)
        for use in _uses_of(step, record, self._place, self._written):
            self._uses[use.folder, use.command] = _joined(self._uses.get((use.folder, use.command)), use)
        self._place.follow(step)
        self._written |= {posixpath.basename(path) for call in step.calls for path in call.writes}


def _uses_of(step: Step, record: Record, place: "_Place", written: set[str]) -> Iterator[CommandUse]:
    forms = {call: form for call in step.calls if call.form == "shell" and (form := form_of(call.command, place.root))}
    subshell = _SUBSHELL.search(command_and_output(record)[0]) if forms else None
    for call, form in forms.items():
        if subshell and call.folder and call.text not in subshell[0]:
            continue  # the parser lets a `cd` outlast its parentheses
        folder = place.folder_of(call)
        if folder is None or not written.isdisjoint(map(posixpath.basename, form.tool.split())):
            continue  # it ran elsewhere, or is a script of this run's own
        earlier = step.calls[: step.calls.index(call)]
        setting = "".join([f"{one.text} && " for one in earlier if _ACTIVATES.fullmatch(one.text)][-1:])
        command, tool = setting + form.command, setting + form.tool
        use = CommandUse(form.purpose, folder, form.part, tool, form.script, command, form.is_narrowed)
        lines = [*step.report.lines[:_LINES_READ], *step.report.lines[-_LINES_READ:]]
        is_vouched = step.result is Result.PASSED and _ending_speaks_for(call, record)
        if not is_vouched and ((is_gone := _is_gone(form, lines)) or _has_unknown_flag(form, lines)):
            yield replace(use, broke_at=step.at, is_gone=is_gone)
        elif is_vouched or (call is next(reversed(forms)) and _says_that_it_passed(step, record)):
            yield replace(use, passed_at=step.at)


def _ending_speaks_for(call: Call, record: Record) -> bool:
    """No pipe, `;` or `||` stands between the call and the end of the step."""
    pipelines = parse_script(command_and_output(record)[0])
    own = [
        at
        for at, one in enumerate(pipelines)
        if one.stages[0].command.args[: len(call.args)] == call.args and one.stages[0].command.program == call.program
    ]
    if not own:
        return False
    at = own[-1]
    is_skippable = any(one.operator == "||" for one in pipelines[max(at - 1, 0) : at])
    is_chained = all(one.operator == "&&" for one in pipelines[at:-1]) and not pipelines[-1].operator
    return len(pipelines[at].stages) == 1 and is_chained and not is_skippable


def _says_that_it_passed(step: Step, record: Record) -> bool:
    """Its exit code is hidden, so its own last words must say so, and none may say otherwise."""
    report = step.report
    is_whole = not _ALTERS_OUTPUT.search(command_and_output(record)[0])
    is_clean = step.result is Result.PASSED and not report.numbers(Role.ERROR, Role.VERDICT)
    return is_clean and is_whole and Role.SUCCESS in report.roles[-_LINES_READ:]


def _is_gone(form: CommandForm, lines: list[str]) -> bool:
    """What a script misses in its turn is not named in the command, and is no fault of the form."""
    named = {name for line in lines for found in _GONE.finditer(line[:300]) for name in found.groups() if name}
    return not {*map(posixpath.basename, named)}.isdisjoint(map(posixpath.basename, form.tool.split()))


def _has_unknown_flag(form: CommandForm, lines: list[str]) -> bool:
    refused = {word for line in lines if _REFUSES_A_FLAG.search(line) for word in re.findall(r"\w[\w-]*", line[:300])}
    return any(word.lstrip("-").partition("=")[0] in refused for word in form.command.split() if word[0] == "-")


def _joined(earlier: CommandUse | None, later: CommandUse) -> CommandUse:
    """A form that passed after it broke only lacked something on that machine."""
    if earlier is None:
        return later
    is_narrowed = earlier.is_narrowed and later.is_narrowed
    return replace(later, is_narrowed=is_narrowed, passed_at=later.passed_at or earlier.passed_at)


class _Place:
    """Where a run is. The folder in which it began is taken for the repository's root."""

    def __init__(self, start: str) -> None:
        self.root = self._here = _as_posix(start) or _UNKNOWN_ROOT

    def enter(self, cwd: str | None) -> None:
        self._here = _as_posix(cwd) if cwd else self._here

    def follow(self, step: Step) -> None:
        for call in step.completed:
            if call.does("changes_folder") and call.operands:
                self._here = self._reach(posixpath.join(call.folder, call.operands[0]))

    def folder_of(self, call: Call) -> str | None:
        """None outside the repository."""
        folder = _WORKTREE.sub("", posixpath.relpath(self._reach(call.folder), self.root)) or "."
        is_inside = folder == "." or (len(folder) <= _MAX_FOLDER_LENGTH and _PROJECTS_FOLDER.fullmatch(folder))
        return folder if is_inside else None

    def _reach(self, folder: str) -> str:
        folder = _as_posix(folder) if re.match(r"[/~]|[A-Za-z]:", folder) else folder
        if self.root == _UNKNOWN_ROOT and folder.startswith("/") and not folder.startswith("/tmp"):
            self.root = folder
        return posixpath.normpath(posixpath.join(self._here, folder))


def _as_posix(folder: str) -> str:
    return folder and posixpath.normpath("/" + folder.replace("\\", "/").lstrip("/"))
