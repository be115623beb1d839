"""Tell a remedy that would help another run from a repair of the agent's own work."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.fixes.credit import Credit
from hardwon.learn.steps import Step
from hardwon.learn.words import terms
from hardwon.model.lessons import Symptom

_SOURCE = re.compile(
    r"[\w-]\.(?:py[xi]?|ipynb|[cm]?[jt]sx?|rb|php|lua|pl|pm|go|rs|java|kt|scala|cs|swift|c|cc|cpp|h|hpp|exs?|erl|hs|ml|[rR]|jl)\b"
)
_SETTINGS_IN_CODE = re.compile(
    r"(?:^|[./_])(?:settings|conf|config|setup|env|conftest|\w{0,20}rc)\.\w+$|/(?:config|settings)/|\.d\.ts$"
)
_ONLY_LAYOUT = re.compile(r"\\r|\\x[eE][fF]|\\t")
_SLIP = re.compile(
    r"SyntaxError|IndentationError|TabError|NameError|UnboundLocalError|ReferenceError|syntax error|multiple values for"
    r"|conflicting option|AssertionError(?!: [A-Z][a-z]+ \w+ \w+)|DID NOT RAISE|\bFAIL"
)


def edits_source(call: Call) -> bool:
    """It changes a program's code, as opposed to its settings, its dependencies or its line ends."""
    if call.writes:
        is_code = any(_SOURCE.search(path) and not _SETTINGS_IN_CODE.search(path) for path in call.writes)
        return is_code and not (call.program in ("sed", "tr", "perl", "awk") and _ONLY_LAYOUT.search(call.text[:60]))
    return call.effect is Effect.CHANGE and "write" in call.body and _SOURCE.search(call.body[:5000]) is not None


@dataclass
class OwnWork:
    """Which files a run wrote, and from which position on."""

    edited: dict[str, int] = field(default_factory=dict)
    created: dict[str, int] = field(default_factory=dict)
    introduced: dict[str, int] = field(default_factory=dict)
    """The names that its edits brought into files that it did not write whole."""

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "OwnWork":
        work = cls()
        for step in steps:
            for call in filter(edits_source, step.completed):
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
        if not (edits := [call for call in calls if edits_source(call)]):
            return False
        paths = [path for call in edits for path in call.writes]
        if among(self.created, [*failed.operands, failed.program]) or failed.body:
            # Its own script shows a lesson only where a library refuses the way that it was used.
            raised_by_library = bool(report.frames) and not among(self.created, report.frames[-1:])
            return is_slip or not raised_by_library or not all(among(self.created, [path]) for path in paths)
        if is_slip:
            return any(position <= since for position in self.edited.values())
        quoted = terms(" ".join(re.findall(r"'([^']+)'", symptom.error)))
        return among(self.created, paths) or (among(self.edited, paths) and among(self.introduced, list(quoted)))
