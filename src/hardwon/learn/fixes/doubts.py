"""Decide whether what overcame an error is a fix: it must rest on enough, and serve another run too."""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.errors.wordings import Role
from hardwon.learn.fixes.credit import Credit
from hardwon.learn.fixes.differences import Difference, difference, targets
from hardwon.learn.fixes.intent import Likeness
from hardwon.learn.fixes.own_work import OwnWork, edits_source
from hardwon.learn.fixes.packages import missing_module
from hardwon.learn.rules import Table
from hardwon.learn.words import terms
from hardwon.model.lessons import Symptom
from hardwon.programs import ASSIGNMENT

_LOOP = re.compile(r"(?:^|\| )(?:for \w+ in|while) ")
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


@dataclass(frozen=True)
class Claim:
    """That these steps fix this error."""

    credit: Credit
    symptom: Symptom
    since: int
    """The position of the first failure: only what was written up to then can be its cause."""
    work: OwnWork

    @property
    def failed(self) -> Call:
        return self.credit.failure.call

    @property
    def output(self) -> ToolOutput:
        return self.credit.failure.step.report

    @cached_property
    def calls(self) -> list[Call]:
        return [change.call for change in self.credit.changes]

    @cached_property
    def edits(self) -> list[Call]:
        return list(filter(edits_source, self.calls))

    @cached_property
    def correction(self) -> Difference:
        return difference(self.failed, self.credit.confirmation.call)

    @property
    def is_slip(self) -> bool:
        return self.symptom.vague or _SLIP.search(self.symptom.error) is not None

    @property
    def is_fault_in_code(self) -> bool:
        return self.output.exception is None and _FAULT_IN_CODE.search(self.symptom.error) is not None

    @property
    def had_changed_code(self) -> bool:
        return self.work.changed_at is not None and self.work.changed_at <= self.since

    def among(self, files: Mapping[str, int], names: Iterable[str]) -> bool:
        return any(files.get(basename(name), self.since + 1) <= self.since for name in names)


TEACHES: Table[Claim, bool] = Table("teaches", True, "It would help another run too.")


@TEACHES.rule(False)
def was_only_a_look(claim: Claim) -> bool:
    """An `ls` or a `grep` failed among other commands, and it was not for want of the program."""
    return claim.failed.effect is Effect.VIEW and "not found" not in claim.output.output


@TEACHES.rule(False)
def is_an_experiment(claim: Claim) -> bool:
    """The agent rewrote a loop of its own, or wrote a long one on the spot."""
    loops = [call for call in claim.calls if call.text.count("\n") > 2] + [claim.failed] * claim.credit.corrected
    return any(_LOOP.search(call.text[:200]) for call in loops)


@TEACHES.rule(False)
def guesses_in_a_chain(claim: Claim) -> bool:
    """Nothing ties the step to the error, and it is not even clear which of several commands failed."""
    work = [call for call in claim.credit.failure.step.calls if call.effect not in (Effect.VIEW, Effect.NONE)]
    return claim.credit.guessed and len(work) > (1 if claim.credit.corrected else 2)


@TEACHES.rule(False)
def guesses_at_another_command(claim: Claim) -> bool:
    """Nothing ties the changed command to the error, and it has lost a target or answers no stated cause."""
    credit, change = claim.credit, claim.correction
    if not (credit.guessed and credit.corrected) or claim.failed.form != "shell" or claim.output.exception is not None:
        return False
    if not claim.output.numbers(Role.ERROR, Role.COMPLAINT) and not any(word[:1] == "-" for word in change.added):
        return True
    return credit.confirmation.likeness is Likeness.LOOSE and not {*change.removed}.isdisjoint(
        targets(claim.failed.args)
    )


@TEACHES.rule(True)
def leaves_the_sandbox(claim: Claim) -> bool:
    """The sandbox stops every run alike."""
    return claim.credit.leaves_sandbox


@TEACHES.decides()
def rewrites_its_inline_code(claim: Claim) -> bool | None:
    """Code that the agent made up on the spot teaches only where a library refused it."""
    failed = claim.failed
    if not (
        failed.program == "python"
        and claim.credit.corrected
        and "" != failed.body != claim.credit.confirmation.call.body
    ):
        return None
    return not (claim.is_slip or re.search(r"(?:Key|Type|Attribute|FileNotFound)Error", claim.symptom.error))


@TEACHES.rule(False)
def takes_its_edit_back(claim: Claim) -> bool:
    """It restored a file that it had broken."""
    return any(call.program == "git" and claim.among(claim.work.edited, call.operands) for call in claim.calls)


@TEACHES.rule(True)
def meets_a_convention(claim: Claim) -> bool:
    """The next piece of code can break the same rule of the linter's."""
    finding = read_finding(claim.symptom.error)
    return finding is not None and finding.is_convention and any(call.edit for call in claim.calls)


@TEACHES.rule(False)
def resolves_a_conflict(claim: Claim) -> object:
    """A merge conflict stays resolved."""
    return claim.edits and _CONFLICT.search(claim.symptom.error)


@TEACHES.rule(False)
def mends_code(claim: Claim) -> bool:
    """Code that is mended stays mended. Only one small edit of code that the run found broken is a lesson."""
    is_own = claim.had_changed_code or len(claim.edits) > 1 or claim.symptom.error.startswith("--- FAIL")
    return claim.output.exception is None and bool(claim.edits) and is_own


@TEACHES.rule(False)
def checks_other_code(claim: Claim) -> bool:
    """A fault in the code is not mended by a command that no longer looks at it. A new setting may mend it."""
    change, error = claim.correction, claim.symptom.error
    if not claim.is_fault_in_code or not claim.credit.corrected or claim.calls:
        return False
    if error.startswith("--- FAIL"):
        return not any(ASSIGNMENT.match(word) or word.startswith("-tags") for word in change.added)
    drops_a_flag = any(word.startswith("-") and word not in error for word in change.removed)
    return drops_a_flag or any(word.startswith("cd ") for word in change.added)


@TEACHES.rule(False)
def its_edits_are_likelier(claim: Claim) -> bool:
    """Nothing ties the step to the error, and the agent edited its own code meanwhile."""
    edits_at, end = claim.work.edits_at, claim.credit.confirmation.step.position
    has_edited = claim.had_changed_code and bisect(edits_at, end) > bisect(edits_at, claim.since)
    return claim.output.exception is None and claim.credit.guessed and has_edited


@TEACHES.rule(False)
def puts_its_work_aside(claim: Claim) -> bool:
    """Putting the work aside, or running something else, makes a fault in it vanish too."""
    is_aside = any(call.program == "git" or "$" in "".join(call.writes) for call in claim.calls)
    return claim.had_changed_code and claim.is_fault_in_code and (claim.credit.guessed or is_aside)


@TEACHES.decides()
def mends_its_own_script(claim: Claim) -> bool | None:
    """A script that the run wrote teaches only where a library refused the way that it was used."""
    failed, created, frames = claim.failed, claim.work.created, claim.output.frames
    if not claim.edits or not (failed.body or claim.among(created, [*failed.operands, failed.program])):
        return None
    if claim.is_slip or missing_module(claim.symptom.error) or not frames or claim.among(created, frames[-1:]):
        return False
    return all(claim.among(created, [path]) for call in claim.edits for path in call.writes)


@TEACHES.decides()
def mends_its_own_slip(claim: Claim) -> bool | None:
    """A syntax error or a failed assertion after the run's own edits is the run's own."""
    return not claim.among(claim.work.edited, claim.work.edited) if claim.edits and claim.is_slip else None


@TEACHES.rule(False)
def mends_what_it_wrote(claim: Claim) -> bool:
    """It edited a file that it had written, or the error quotes a name that it had brought in."""
    paths, work = [path for call in claim.edits for path in call.writes], claim.work
    quoted = terms(" ".join(re.findall(r"'([^']+)'", claim.symptom.error)))
    return claim.among(work.created, paths) or (
        claim.among(work.edited, paths) and claim.among(work.introduced, quoted)
    )
