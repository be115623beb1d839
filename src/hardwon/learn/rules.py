"""Each judgement of the learner is an ordered table of named rules. The first rule that applies gives the verdict.

A rule is a function from a case to whether it applies, and its docstring says why. `fires` is a run in which it gives
the verdict, and `spares` one in which it is asked and does not. docs/rules.md has their notation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Case = TypeVar("Case")
Verdict = TypeVar("Verdict")

TABLES: dict[str, "Table[Any, Any]"] = {}


@dataclass(frozen=True, eq=False)
class Rule(Generic[Verdict]):
    name: str
    """`table.function`, so that a search for the function finds it."""
    why: str
    verdict: Verdict
    applies: Callable[[Any], object]
    fires: str = ""
    spares: str = ""


class Table(Generic[Case, Verdict]):
    def __init__(self, name: str, otherwise: Verdict, why: str) -> None:
        self.name = name
        self.rules: list[Rule[Verdict]] = []
        self.otherwise = Rule(f"{name}.otherwise", why, otherwise, lambda _: True)
        TABLES[name] = self

    def rule(
        self, verdict: Verdict, *, fires: str = "", spares: str = ""
    ) -> Callable[[Callable[[Case], object]], Callable[[Case], object]]:
        def add(applies: Callable[[Case], object]) -> Callable[[Case], object]:
            why = " ".join((applies.__doc__ or "").split())
            self.rules.append(Rule(f"{self.name}.{applies.__name__}", why, verdict, applies, fires, spares))
            return applies

        return add

    def judge(self, case: Case) -> Rule[Verdict]:
        return next((rule for rule in self.rules if rule.applies(case)), self.otherwise)

    def every(self, case: Case) -> list[Rule[Verdict]]:
        """For a table whose verdicts add up."""
        return [rule for rule in self.rules if rule.applies(case)]
