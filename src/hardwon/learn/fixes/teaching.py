"""Decide whether what overcame an error is a fix: it must rest on enough, and serve another run too."""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename, relpath

from hardwon.learn.calls.origins import Origin
from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.credit import Credit
from hardwon.learn.fixes.differences import Difference, difference, similarity, targets
from hardwon.learn.fixes.intent import Likeness
from hardwon.learn.fixes.own_work import OwnWork, edits_source
from hardwon.learn.fixes.packages import missing_module
from hardwon.learn.rules import Table
from hardwon.learn.words import is_file, mentions, terms
from hardwon.model.occurrences import Symptom
from hardwon.programs import ASSIGNMENT

_MAX_STEPS = 6
_FAILED_CD = re.compile(r"\bcd:(?:\d+:)? ")
_ASSERTION = re.compile(r"(?m)\bexpect\(|AssertionError|\bassert |^--- FAIL|^\(fail\)")
_UNAVAILABLE = re.compile(r"(?i)not (?:available|installed)|no matching|unable to locate")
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


@dataclass(frozen=True)
class Claim:
    """That these steps fix this error."""

    credit: Credit
    symptom: Symptom
    since: int
    """The position of the first failure: only what was written up to then can be its cause."""
    work: OwnWork
    origins: Sequence[Origin]
    """Of the values that a tool's corrected call changed."""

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
        return bisect(self.work.changes_at, self.since) > 0

    @property
    def gains_a_setting(self) -> bool:
        words = [*self.correction.added, *(arg for call in self.calls if call.program == "export" for arg in call.args)]
        return any(ASSIGNMENT.match(word) or word.startswith("-tags") for word in words)

    def among(self, files: Mapping[str, int], names: Iterable[str]) -> bool:
        return any(files.get(basename(name), self.since + 1) <= self.since for name in names)


TEACHES: Table[Claim, bool] = Table("teaches", True, "It would help another run too.")


@TEACHES.rule(
    False,
    fires="./app ✗ error: redis is down → ./app",
    spares="./app ✗ error: redis is down → systemctl start redis → ./app",
)
def nothing_explains_it(claim: Claim) -> bool:
    """No step gets the credit: it passed on a plain retry, or after changes that have nothing to do with it."""
    return claim.credit.is_empty


@TEACHES.rule(
    False,
    fires="./a ✗ missing css img doc api → mkdir css; mkdir img; mkdir doc; mkdir api → ./a ✗ error: disk full",
    spares="./a ✗ missing css img doc api → mkdir css img doc api → ./a ✗ error: disk full",
)
def takes_too_many_steps(claim: Claim) -> bool:
    """So many steps are a piece of work, and no fix."""
    return len(claim.calls) > (_MAX_STEPS // 2 if claim.credit.confirmation.failed else _MAX_STEPS)


@TEACHES.rule(
    False,
    fires="./app ✗ error: redis is down → systemctl start redis → ./app --color ✗ error: disk full",
    spares="./app ✗ error: redis is down → systemctl start redis → ./app ✗ error: disk full",
)
def retry_has_other_arguments(claim: Claim) -> bool:
    """The steps get the credit, but the retry ran on something else, or with other arguments met another error."""
    retry, change = claim.credit.confirmation, claim.correction
    if claim.credit.corrected or retry.likeness is Likeness.SAME or retry.call.args == claim.failed.args:
        return False
    return retry.failed or any(word in claim.failed.operands and not is_file(word) for word in change.removed)


@TEACHES.rule(
    False,
    fires="apt install exa ✗ E: Unable to locate package exa → apt install tree",
    spares="apt install pg ✗ E: Unable to locate package pg → apt search pg ✓ postgresql → apt install postgresql",
)
def changes_the_subject(claim: Claim) -> bool:
    """It asks for something else in place of what was missing, and nothing had pointed to that."""
    clues, retry = claim.credit.clues, claim.credit.confirmation.call
    old, new = (set(re.findall(r"[\w.-]+", " ".join(call.operands)[:2000])) for call in (claim.failed, retry))
    if not _UNAVAILABLE.search(clues.error) or len(old - new) != 1 or len(new - old) != 1:
        return False
    [blamed], [stranger] = old - new, new - old
    heard = "\n".join([clues.output, clues.remarks, *(look.report.output[:20_000] for look in clues.looks)])
    return mentions(clues.error, blamed) and similarity(blamed, stranger) < 50 and stranger not in heard


@TEACHES.rule(
    False,
    fires="./app ✗ error: stale cache → git stash → rm -r cache → ./app",
    spares="./app ✗ error: stale cache → git stash → rm -r cache → git stash pop → ./app",
)
def ran_without_the_work(claim: Claim) -> bool:
    """A check that passes with the work stashed away only shows where the fault is."""
    stashes = [one.call for one in claim.credit.candidates if one.call.verb[:1] == ("stash",)]
    is_aside = bool(stashes) and {"pop", "apply"}.isdisjoint(stashes[-1].args)
    return (
        is_aside
        and claim.failed.program != stashes[-1].program
        and not re.search("(?i)commit|dirty", claim.symptom.error)
    )


@TEACHES.rule(
    False,
    fires="make ✗ make: *** No makefile found → cd ../.. && make",
    spares="make ✗ make: *** No makefile found → cd server && make",
)
def had_lost_its_way(claim: Claim) -> object:
    """The agent was in another folder than it thought, and the next one will be elsewhere."""
    credit, cwd = claim.credit, claim.credit.failure.step.cwd
    retried_in = credit.confirmation.call.folder if credit.corrected and not claim.failed.folder else ""
    folders = (retried_in, *(call.folder for call in claim.calls))
    ways = (relpath(folder, cwd) if cwd.startswith(f"{folder}/") and folder else folder for folder in folders)
    goes_up = (retried_in and cwd.startswith(f"{retried_in}/")) or any(way.startswith("../..") for way in ways)
    return _FAILED_CD.search(claim.symptom.error) or goes_up


@TEACHES.rule(
    False,
    fires="pytest ✗ AssertionError → rm -r build → pytest",
    spares="pytest ✗ AssertionError → export TZ=UTC → pytest",
)
def guesses_at_a_bare_error(claim: Claim) -> bool:
    """The error names nothing, or only a failed test, so nothing can tie a step to it."""
    is_bare = _ASSERTION.search(claim.symptom.error) or (claim.symptom.vague and claim.calls)
    return bool(is_bare) and claim.credit.guessed and not claim.gains_a_setting


@TEACHES.rule(
    False,
    fires="for f in *.gz; do tar xf $f; done ✗ tar: error: needs -z → for f in *.gz; do tar -z xf $f; done",
    spares="tar xf a.gz ✗ tar: error: needs -z → tar -z xf a.gz",
)
def is_an_experiment(claim: Claim) -> bool:
    """The agent rewrote a loop of its own, or wrote a long one on the spot."""
    loops = [call for call in claim.calls if call.text.count("\n") > 2] + [claim.failed] * claim.credit.corrected
    return any(_LOOP.search(call.text[:200]) for call in loops)


@TEACHES.rule(
    False,
    fires="./gen && ./app ✗ error: disk full → ./gen && ./app --lean",
    spares="./app ✗ error: disk full → ./app --lean",
)
def guesses_in_a_chain(claim: Claim) -> bool:
    """Nothing ties the step to the error, and it is not even clear which of several commands failed."""
    work = [call for call in claim.credit.failure.step.calls if call.effect not in (Effect.VIEW, Effect.NONE)]
    return claim.credit.guessed and len(work) > (1 if claim.credit.corrected else 2)


@TEACHES.rule(
    False,
    fires="./app --strict ✗ error: bad date → ./app",
    spares="./app --strict ✗ error: unknown flag --strict → ./app",
)
def guesses_at_another_command(claim: Claim) -> bool:
    """Nothing ties the changed command to the error, and it has only lost flags, or has lost a target."""
    credit, change = claim.credit, claim.correction
    if not (credit.guessed and credit.corrected) or claim.failed.form != "shell" or claim.output.exception is not None:
        return False
    flags = [
        {flag for arg in call.args for flag in call.command.flags_in(arg)}
        for call in (claim.failed, credit.confirmation.call)
    ]
    only_drops_flags = flags[1] < flags[0] or (change.removed and not change.added)
    if only_drops_flags and claim.failed.launcher == credit.confirmation.call.launcher:
        return True
    loses_a_target = not {*change.removed}.isdisjoint(targets(claim.failed.args))
    return loses_a_target and credit.confirmation.likeness is Likeness.LOOSE


@TEACHES.decides(
    fires="python -c 'print(jsn)' ✗ NameError: name 'jsn' is not defined → python -c 'print(json)'",
    spares="python -c 'import yaml' ✗ No module named 'yaml' → pip install pyyaml → python -c 'import yaml'",
)
def rewrites_its_inline_code(claim: Claim) -> bool | None:
    """Code that the agent made up on the spot teaches only where a library refused it."""
    is_rewritten = claim.credit.corrected and "" != claim.failed.body != claim.credit.confirmation.call.body
    if not is_rewritten or claim.failed.program != "python":
        return None
    return not (claim.is_slip or re.search(r"(?:Key|Type|Attribute|FileNotFound)Error", claim.symptom.error))


@TEACHES.rule(
    False,
    fires="edit app.py: a => b → ./app.py ✗ error: bad port in app.py → git restore app.py → ./app.py",
    spares="./app.py ✗ error: bad port in app.py → git restore app.py → ./app.py",
)
def takes_its_edit_back(claim: Claim) -> bool:
    """It restored a file that it had broken."""
    return any(call.does("undoes") and claim.among(claim.work.edited, call.operands) for call in claim.calls)


@TEACHES.rule(
    True,
    fires="lint ✗ a.go:3: should be i++ (revive)\ni += 1 → edit a.go: i += 1 => i++ → lint",
    spares="lint ✗ a.go:3: should be i++ (revive)\ni += 1 → lint --fix → lint",
)
def meets_a_convention(claim: Claim) -> bool:
    """The next piece of code can break the same rule of the linter's."""
    finding = read_finding(claim.symptom.error)
    return finding is not None and finding.is_convention and any(call.edit for call in claim.calls)


@TEACHES.rule(
    False,
    fires="edit a.go: x => tax → go build ✗ a.go:3: undefined: tax → edit a.go: tax => vat → go build",
    spares="go build ✗ a.go:3: undefined: tax → edit a.go: tax => vat → go build",
)
def mends_code(claim: Claim) -> bool:
    """Code that is mended stays mended. Only one small edit of code that the run found broken is a lesson."""
    is_own = claim.had_changed_code or len(claim.edits) > 1 or claim.symptom.error.startswith("--- FAIL")
    return claim.output.exception is None and bool(claim.edits) and is_own


@TEACHES.rule(
    False,
    fires="go vet ✗ api/a.go:3: undefined: tax → cd api && go vet",
    spares="go vet ✗ api/a.go:3: undefined: tax → go vet -tags tax",
)
def checks_other_code(claim: Claim) -> bool:
    """A fault in the code is not mended by a command that no longer looks at it. A new setting may mend it."""
    change, error = claim.correction, claim.symptom.error
    if not claim.credit.corrected or claim.calls:
        return False
    if claim.failed.does("tests") and _ASSERTION.search(error):
        return not claim.gains_a_setting
    drops_a_flag = any(word.startswith("-") and word not in error for word in change.removed)
    return claim.is_fault_in_code and (drops_a_flag or any(word.startswith("cd ") for word in change.added))


@TEACHES.rule(
    False,
    fires="edit a.py: 1 => 2 → pytest ✗ assert cache == 2 → edit b.py: 3 => 4 → rm -r cache → pytest",
    spares="edit a.py: 1 => 2 → pytest ✗ assert cache == 2 → rm -r cache → pytest",
)
def its_edits_are_likelier(claim: Claim) -> bool:
    """The agent changed the code meanwhile, and the error is a test's verdict or nothing ties the step to it."""
    changes_at, end = claim.work.changes_at, claim.credit.confirmation.step.position
    has_edited = not claim.edits and bisect(changes_at, end) > bisect(changes_at, claim.since)
    is_weak = _ASSERTION.search(claim.symptom.error) or (claim.output.exception is None and claim.credit.guessed)
    return has_edited and claim.had_changed_code and bool(is_weak) and not claim.failed.does("is_version_control")


@TEACHES.rule(
    False,
    fires="edit a.go: x => tax → go build ✗ a.go:3: undefined: tax → go clean → go build",
    spares="go build ✗ a.go:3: undefined: tax → go clean → go build",
)
def puts_its_work_aside(claim: Claim) -> bool:
    """Putting the work aside, or running something else, makes a fault in it vanish too."""
    is_aside = any(call.program == "git" for call in claim.calls)
    return claim.had_changed_code and claim.is_fault_in_code and (claim.credit.guessed or is_aside)


@TEACHES.decides(
    fires="write a.py: pi → ./a.py ✗ Traceback (most recent call last):\nNameError: pi → edit a.py: pi => 3 → ./a.py",
    spares="./a.py ✗ Traceback (most recent call last):\nNameError: pi → edit a.py: pi => 3 → ./a.py",
)
def mends_its_own_script(claim: Claim) -> bool | None:
    """A script that the run wrote teaches only where a library refused the way that it was used."""
    failed, created, frames = claim.failed, claim.work.created, claim.output.frames
    if not claim.edits or not (failed.body or claim.among(created, [*failed.operands, failed.program])):
        return None
    if claim.is_slip or missing_module(claim.symptom.error) or not frames or claim.among(created, frames[-1:]):
        return False
    return all(claim.among(created, [path]) for call in claim.edits for path in call.writes)


@TEACHES.decides(
    fires='edit a.py: 3 => pi → ./a.py ✗ File "a.py", line 1\nNameError: pi → edit a.py: pi => 3 → ./a.py',
    spares='edit a.py: 3 => pi → ./a.py ✗ File "a.py", line 1\nKeyError: pi → edit a.py: pi => 3 → ./a.py',
)
def mends_its_own_slip(claim: Claim) -> bool | None:
    """A syntax error or a failed assertion is the run's own if it had edited anything, and else a lesson."""
    return not claim.among(claim.work.edited, claim.work.edited) if claim.edits and claim.is_slip else None


@TEACHES.rule(
    False,
    fires='write db.py: uid → ./app ✗ File "db.py", line 1\nKeyError: uid → edit db.py: uid => id → ./app',
    spares='./app ✗ File "db.py", line 1\nKeyError: uid → edit db.py: uid => id → ./app',
)
def mends_what_it_wrote(claim: Claim) -> bool:
    """It edited a file that it had written, or the error quotes a name that it had brought in."""
    paths, work = [path for call in claim.edits for path in call.writes], claim.work
    quoted = terms(" ".join(re.findall(r"'([^']+)'", claim.symptom.error)))
    return claim.among(work.created, paths) or (
        claim.among(work.edited, paths) and claim.among(work.introduced, quoted)
    )
