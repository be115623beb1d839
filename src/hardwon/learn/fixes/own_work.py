"""Which of a project's code a run wrote itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.steps import Step
from hardwon.learn.words import terms

_SOURCE = re.compile(
    r"[\w-]\.(?:py[xi]?|ipynb|[cm]?[jt]sx?|rb|php|lua|pl|pm|go|rs|java|kt|scala|cs|swift|c|cc|cpp|h|hpp|exs?|erl|hs|ml|[rR]|jl|sh)\b"
)
_SETTINGS_IN_CODE = re.compile(
    r"(?:^|[./_])(?:settings|conf|config|setup|env|conftest|\w{0,20}rc)\.\w+$|/(?:config|settings)/|\.d\.ts$"
)
_ONLY_LAYOUT = re.compile(r"\\r|\\x[eE][fF]|\\t")


def edits_source(call: Call) -> bool:
    """It changes a program's code, as opposed to its settings, its dependencies or its line ends."""
    if call.writes:
        is_code = any(map(is_source, call.writes))
        return is_code and not (call.program in ("sed", "tr", "perl", "awk") and _ONLY_LAYOUT.search(call.text[:60]))
    return call.effect is Effect.CHANGE and "write" in call.body and _SOURCE.search(call.body[:5000]) is not None


def changes_code(call: Call) -> bool:
    """By the agent's own hand, or with a merge."""
    return edits_source(call) or call.does("brings_code")


def is_source(path: str) -> bool:
    holds_settings = _SETTINGS_IN_CODE.search(path) and not path.endswith((".go", ".rs", ".java", ".kt", ".cs"))
    return _SOURCE.search(path) is not None and not holds_settings


@dataclass
class OwnWork:
    """Which files a run wrote, and from which position on."""

    edited: dict[str, int] = field(default_factory=dict)
    created: dict[str, int] = field(default_factory=dict)
    introduced: dict[str, int] = field(default_factory=dict)
    """The names that its edits brought into files that it did not write whole."""
    changes_at: list[int] = field(default_factory=list)
    """The positions at which it changed the project's code."""

    def follow(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if any(map(changes_code, step.calls)):
                self.changes_at.append(step.position)
            for call in filter(edits_source, step.completed):
                for path in call.writes:
                    self.edited.setdefault(basename(path), step.position)
                if call.edit and not call.edit.before and (call.program == "cat" or "write" in call.program):
                    self.created.setdefault(basename(call.edit.path), step.position)
                elif call.edit and call.edit.before and call.form == "edit":
                    for name in terms(call.edit.after) - terms(call.edit.before):
                        self.introduced.setdefault(name, step.position)
