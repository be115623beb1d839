"""Tell a remedy that would help another run from a repair of the agent's own work."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.credit import Credit
from hardwon.learn.fixes.differences import difference
from hardwon.learn.fixes.packages import missing_module
from hardwon.learn.steps import Step
from hardwon.learn.words import terms
from hardwon.model.lessons import Symptom
from hardwon.programs import ASSIGNMENT

_SOURCE = re.compile(
    r"[\w-]\.(?:py[xi]?|ipynb|[cm]?[jt]sx?|rb|php|lua|pl|pm|go|rs|java|kt|scala|cs|swift|c|cc|cpp|h|hpp|exs?|erl|hs|ml|[rR]|jl|sh)\b"
)
_SETTINGS_IN_CODE = re.compile(
    r"(?:^|[./_])(?:settings|conf|config|setup|env|conftest|\w{0,20}rc)\.\w+$|/(?:config|settings)/|\.d\.ts$"
)
_ONLY_LAYOUT = re.compile(r"\\r|\\x[eE][fF]|\\t")
_SLIP = re.compile(
    r"SyntaxError|IndentationError|TabError|NameError|UnboundLocalError|ReferenceError|syntax error|multiple values for"
    r"|conflicting option|AssertionError(?!: [A-Z][a-z]+ \w+ \w+)|DID NOT RAISE|\bFAIL"
)


_FAULT_IN_CODE = re.compile(
    r"""^---[ ]FAIL | ^\S+\.(?:go|rs|[cm]?[jt]sx?|java|kt|scala|cs|swift|c|cc|cpp|h|hpp|py|rb)(?::\d+|\(\d+,\d+\)):
    | ^error(?:\[E\d+\]|[ ]TS\d+): | \[build[ ]failed\] | ^(?:have|want)[ ] | import[ ]cycle""",
    re.MULTILINE | re.VERBOSE,
)
"""A compiler, a checker or a test finds fault with the project's code."""
_CONFLICT = re.compile(r"(?m)^CONFLICT \(|could not apply \w+|Automatic merge failed")
_BRINGS_CODE = ("merge", "rebase", "pull", "cherry-pick", "stash", "apply", "revert", "mv", "rm")


def edits_source(call: Call) -> bool:
    """It changes a program's code, as opposed to its settings, its dependencies or its line ends."""
    if call.writes:
        is_code = any(map(is_source, call.writes))
        return is_code and not (call.program in ("sed", "tr", "perl", "awk") and _ONLY_LAYOUT.search(call.text[:60]))
    return call.effect is Effect.CHANGE and "write" in call.body and _SOURCE.search(call.body[:5000]) is not None


def is_source(path: str) -> bool:
    return _SOURCE.search(path) is not None and not _holds_settings(path)


def _holds_settings(path: str) -> bool:
    return _SETTINGS_IN_CODE.search(path) is not None and not path.endswith((".go", ".rs", ".java", ".kt", ".cs"))


def _answers_the_fault(credit: Credit, symptom: Symptom) -> bool:
    """The changed command has a new setting, and does not just check other code."""
    change = difference(credit.failure.call, credit.confirmation.call)
    if symptom.error.startswith("--- FAIL"):
        return any(ASSIGNMENT.match(word) or word.startswith("-tags") for word in change.added)
    if any(word.startswith("-") and word not in symptom.error for word in change.removed):
        return False
    return not any(word.startswith("cd ") for word in change.added)


def _brings_code(call: Call) -> bool:
    return call.program == "git" and any(verb in _BRINGS_CODE for verb in call.operands[:1])


@dataclass
class OwnWork:
    """Which files a run wrote, and from which position on."""

    edited: dict[str, int] = field(default_factory=dict)
    created: dict[str, int] = field(default_factory=dict)
    introduced: dict[str, int] = field(default_factory=dict)
    """The names that its edits brought into files that it did not write whole."""
    changed_at: int | None = None
    """Where it first changed the project's code, by its own hand or with a merge."""
    edits_at: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "OwnWork":
        work = cls()
        for step in steps:
            if work.changed_at is None and any(edits_source(call) or _brings_code(call) for call in step.calls):
                work.changed_at = step.position
            for call in filter(edits_source, step.completed):
                work.edits_at.append(step.position)
                for path in call.writes:
                    work.edited.setdefault(basename(path), step.position)
                if call.edit and not call.edit.before and (call.program == "cat" or "write" in call.program):
                    work.created.setdefault(basename(call.edit.path), step.position)
                elif call.edit and call.edit.before and call.form == "edit":
                    for name in terms(call.edit.after) - terms(call.edit.before):
                        work.introduced.setdefault(name, step.position)
        return work

    def is_repaired_by(self, credit: Credit, symptom: Symptom, since: int) -> bool:
        """`since` is the position of the first failure: only what was written up to then can be its cause."""

        def among(files: dict[str, int], names: Sequence[str]) -> bool:
            return any(files.get(basename(name), since + 1) <= since for name in names)

        failed, report = credit.failure.call, credit.failure.step.report
        calls = [change.call for change in credit.changes]
        is_slip = symptom.vague or _SLIP.search(symptom.error) is not None
        if (
            failed.body
            and credit.corrected
            and failed.body != credit.confirmation.call.body
            and failed.program == "python"
        ):
            return is_slip or re.search(r"(?:Key|Type|Attribute|FileNotFound)Error", symptom.error) is not None
        if any(call.program == "git" and among(self.edited, call.operands) for call in calls):
            return True
        if (finding := read_finding(symptom.error)) and finding.is_convention and any(call.edit for call in calls):
            return False  # the next piece of code can break the same rule
        edits = [call for call in calls if edits_source(call)]
        if edits and _CONFLICT.search(symptom.error):
            return True
        was_changed = self.changed_at is not None and self.changed_at <= since
        if report.exception is None:
            is_fault = _FAULT_IN_CODE.search(symptom.error) is not None
            # Code that is mended stays mended. Only one small edit of code that the run found broken is a lesson.
            if edits and (was_changed or len(edits) > 1 or (is_fault and symptom.error.startswith("--- FAIL"))):
                return True
            if is_fault and credit.corrected and not calls and not _answers_the_fault(credit, symptom):
                return True
            edits_between = bisect(self.edits_at, credit.confirmation.step.position) - bisect(self.edits_at, since)
            if credit.guessed and was_changed and edits_between:
                return True  # its edits in between are the likelier cure
            # Putting the work aside, or running something else, makes a fault vanish too.
            if was_changed and is_fault:
                return credit.guessed or any(call.program == "git" or "$" in "".join(call.writes) for call in calls)
        if not edits:
            return False
        paths = [path for call in edits for path in call.writes]
        if among(self.created, [*failed.operands, failed.program]) or failed.body:
            # Its own script shows a lesson only where a library refuses the way that it was used.
            raised_by_library = bool(report.frames) and not among(self.created, report.frames[-1:])
            is_slip = is_slip or missing_module(symptom.error) is not None  # it named a module that is not there
            return is_slip or not raised_by_library or not all(among(self.created, [path]) for path in paths)
        if is_slip:
            return any(position <= since for position in self.edited.values())
        quoted = terms(" ".join(re.findall(r"'([^']+)'", symptom.error)))
        return among(self.created, paths) or (among(self.edited, paths) and among(self.introduced, list(quoted)))
