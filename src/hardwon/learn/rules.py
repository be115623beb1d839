"""Each judgement of the learner is an ordered table of named rules. The first rule that applies gives the verdict.

A rule is a function of the case, and its docstring says why. `fires` is a run in which it gives the verdict, and
`spares` one in which its table is asked and it does not. docs/reference/rules.md has their notation.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from hardwon.model.explanations import Reason

Case = TypeVar("Case")
Verdict = TypeVar("Verdict")
Function = TypeVar("Function", bound=Callable[[Any], object])

TABLES: dict[str, "Table[Any, Any]"] = {}


@dataclass(frozen=True, eq=False)
class Rule(Generic[Verdict]):
    name: str
    """`table.function`, so that a search for the function finds it."""
    why: str
    verdict: Verdict
    place: str = ""
    function: Callable[[Any], Any] | None = None
    decides: bool = False
    """The function returns the verdict or None, and not just whether the rule applies."""
    fires: str = ""
    spares: str = ""

    @property
    def reason(self) -> Reason:
        path = self.place.rpartition("hardwon")[2].replace("\\", "/").lstrip("/")
        return Reason(rule=self.name, why=self.why, place=path)

    def ruling(self, case: object) -> "Rule[Verdict] | None":
        found: Any = self.function(case) if self.function else True
        if self.decides:
            return None if found is None else replace(self, verdict=found)
        return self if found else None


class Table(Generic[Case, Verdict]):
    def __init__(self, name: str, otherwise: Verdict, why: str) -> None:
        self.name = name
        self.rules: list[Rule[Verdict]] = []
        caller = sys._getframe(1)
        self.otherwise = Rule(f"{name}.otherwise", why, otherwise, f"{caller.f_code.co_filename}:{caller.f_lineno}")
        TABLES[name] = self

    def rule(self, verdict: Verdict, *, fires: str = "", spares: str = "") -> Callable[[Function], Function]:
        """For a function that tells whether this verdict applies."""
        return partial(self._add, Rule("", "", verdict, fires=fires, spares=spares))

    def decides(self, *, fires: str = "", spares: str = "") -> Callable[[Function], Function]:
        """For a function that returns a verdict, or None to pass the case on."""
        return partial(self._add, Rule("", "", self.otherwise.verdict, decides=True, fires=fires, spares=spares))

    def judge(self, case: Case) -> Rule[Verdict]:
        return next((ruling for rule in self.rules if (ruling := rule.ruling(case))), self.otherwise)

    def every(self, case: Case) -> list[Rule[Verdict]]:
        """For a table whose verdicts add up."""
        return [ruling for rule in self.rules if (ruling := rule.ruling(case))]

    def _add(self, blank: Rule[Verdict], function: Function) -> Function:
        why = " ".join((function.__doc__ or "").split())
        name, place = (
            f"{self.name}.{function.__name__}",
            f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}",
        )
        self.rules.append(replace(blank, name=name, why=why, place=place, function=function))
        return function


def rule_named(name: str) -> Rule[Any] | None:
    table = TABLES.get(name.partition(".")[0])
    return next((rule for rule in table.rules if rule.name == name), None) if table else None
