"""What a failure points at, and the changes that followed it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename
from typing import NamedTuple

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.masks import mask
from hardwon.learn.fixes.differences import difference, targets
from hardwon.learn.fixes.quoting import quoted_for_the_shell
from hardwon.learn.steps import Step
from hardwon.learn.words import is_file, mentions, split_words, terms
from hardwon.words import stem

_SHORT_ANSWER = 300

_CHANGE_REPORTED = re.compile(
    r"(?i)\b(?:(?:creat|install|updat|remov|delet|generat|appl[i]|start|sav|add|migrat|initiali[sz]|import|enabl|disabl"
    r"|clear|compil|fix|patch|load|restor|switch|renam|regist[e]r|configur|download|extract|convert|seed|insert)(?:ed|ing)"
    r"|wrote|written|writing|built|done|success\w*)\b|^OK$|^(?:CREATE|ALTER|INSERT|GRANT) "
)


@dataclass(frozen=True)
class Change:
    """A call that may have changed something, and its step."""

    step: Step
    call: Call

    @cached_property
    def is_evident(self) -> bool:
        """Its verb says that it changes something, or it behaves so: it is silent, or reports a change."""
        if self.call.effect is Effect.CHANGE or len(self.step.calls) > 1:
            return True
        return not terms(self.step.report.output[-2000:]) or self.reports_a_change

    @property
    def reports_a_change(self) -> bool:
        return _CHANGE_REPORTED.search(self.step.report.output[-2000:].strip()) is not None

    @cached_property
    def files(self) -> set[str]:
        return {basename(path) for path in self.call.writes or self.call.operands if is_file(path) or self.call.writes}


@dataclass(frozen=True, eq=False)
class Clues:
    """What a failure, and the looking around after it, point at."""

    failed: Call
    failure: Step
    error: str
    looks: Sequence[Step]
    remarks: str
    """What the agent said meanwhile. It confirms nothing, but tells what a step was for."""

    @cached_property
    def error_terms(self) -> frozenset[str]:
        masked = "\n".join(map(mask, self.error.split("\n")))
        return terms(masked) - terms(self.failed.program) - {"folder", "time", "temp"}

    @cached_property
    def error_stems(self) -> set[str]:
        return set(map(stem, self.error_terms))

    @cached_property
    def output(self) -> str:
        return "\n".join(self.failure.report.lines[-80:])

    @cached_property
    def files(self) -> set[str]:
        """Those that the command was run on, that the output points into, or in which the error's names were seen."""
        paths = [*self.failed.operands, self.failed.program, *self.failure.report.frames]
        paths += self.output.split() if len(self.output) < 2 * _SHORT_ANSWER else []
        for look in self.looks:
            if terms(look.report.output) & self.error_terms:
                paths += [operand for call in look.calls for operand in call.operands]
        return {basename(path) for path in paths if is_file(path)}

    def explains(self, change: Change) -> frozenset[str]:
        """The error's own names that the change touches or reports on."""
        return (change.call.terms & self.error_terms) - self.failed.terms - self.places | self.reports_on(change)

    def points_at(self, corrected: Call) -> bool:
        """The output blames what the correction took out, or names what it put in."""
        change = difference(self.failed, corrected)
        return (
            bool(quoted_for_the_shell(self.error, self.failed.text, corrected.text))
            or any(mentions(self.error, word) for word in change.removed)
            or any(
                (len(word) > 2 or word[:1] == "-") and mentions(self.output, word.partition("=")[0])
                for word in change.added
            )
            or any(stem(term) in self.error_stems for term in terms(" ".join([*change.added, *change.removed])))
        )

    @cached_property
    def looked_into(self) -> frozenset[str]:
        """The names in the commands that looked around, and in their shorter outputs."""
        asked = (call.terms for look in self.looks for call in look.calls)
        answered = (terms(look.report.output) for look in self.looks if len(look.report.output) < _SHORT_ANSWER)
        return frozenset().union(*asked, *answered)

    @cached_property
    def places(self) -> frozenset[str]:
        places = " ".join(map(basename, self.failure.report.frames))
        rest = self.error
        for place in places.split():
            rest = rest.replace(place, "")
        return terms(places) - terms(rest)

    @cached_property
    def diagnosis(self) -> frozenset[str]:
        return terms(self.remarks)

    @cached_property
    def target_terms(self) -> frozenset[str]:
        """What the failed command works on, without its subcommand and the values of its flags."""
        first = [operand for operand in self.failed.operands[:1] if not is_file(operand)]
        return terms(" ".join(targets(self.failed.args))) - terms(" ".join(first))

    def reports_on(self, change: Change) -> frozenset[str]:
        lines = [] if change.call.writes else change.step.report.output[-1500:].split("\n")
        printed = "\n".join(filter(_CHANGE_REPORTED.search, lines))
        return (terms(printed) & self.error_terms) - self.failed.terms - terms(change.call.program)

    def is_suggested(self, call: Call) -> bool:
        """The failure's own output recommends this command, in full or by its verb or flag."""
        if call.form != "shell" or not call.args:
            return False
        if setting := setting_of(call):
            return mentions(self.output, setting)
        if call.operands[:1] != self.failed.operands[:1] and mentions(self.output, f"{call.program} {call.args[0]}"):
            return bool(call.operands)
        new = [word.partition("=")[0] for word in call.args[:4] if word not in self.failed.args]
        return call.program == self.failed.program and any(
            re.search(rf"""['"`]{re.escape(word)}['"`]""", self.output)
            if word.isalpha()
            else word.startswith("--") and mentions(self.output, word)
            for word in new[:1]
        )


class Suspect(NamedTuple):
    """A change that may have overcome an error."""

    change: Change
    call: Call
    clues: Clues


def is_asked_for(call: Call, failed: Call, error: str) -> bool:
    """The error has the words of a tool's name, as "order is locked" has those of `unlock_order`."""
    if not call.form == failed.form == "api":
        return False
    name, others, said = (
        {stem(word.removeprefix("un")) for word in split_words(text)}
        for text in (call.program.rpartition("__")[2], failed.program, error)
    )
    return bool(name - others) and name - others <= said


def setting_of(call: Call) -> str | None:
    """The name of the setting that a `config` or `set` command changes."""
    if not call.does("configures"):
        return None
    words = [word for word in call.operands if word.lower() != "set" and not word.isdigit()][1:]
    return words[0].partition("=")[0] if words else None
