"""Choose among a task's routes by how each did in similar contexts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.learn.words import shorten
from hardwon.redaction import redact
from hardwon.temporal.learning.routes import Route, plain
from hardwon.temporal.learning.shapes import Choice, PastDecision, Task
from hardwon.words import whole_words

TEXT_LENGTH = 1000
"""Of each text of a past decision."""
_KEPT = 50
_KEPT_OF_A_ROUTE = 10
_FADING = 0.7
"""Each outcome weighs this much of the one after it, so a route that breaks is soon left."""
_UNLIKE = 0.02
"""The weight of an outcome in another context: enough to break a tie."""
_SIMILAR = 0.5


@dataclass(frozen=True)
class _Standing:
    route: Route
    promise: float
    record: str


def most_relevant(task: Task, decisions: Sequence[PastDecision]) -> list[PastDecision]:
    """The same task first, then the most similar context, then the newest. No route crowds out another."""
    name, words = _name(task), _words(_as_stored(task.context))
    ranked = sorted(
        decisions,
        key=lambda one: (plain(one.task) == name, _likeness(words, one), one.timestamp),
        reverse=True,
    )
    kept, counts = [], Counter[tuple[str, str]]()
    for one in ranked:
        counts[plain(one.task), one.action] += 1
        if counts[plain(one.task), one.action] <= _KEPT_OF_A_ROUTE:
            kept.append(one)
    return kept[:_KEPT]


def choose(task: Task, routes: Sequence[Route], past: Sequence[PastDecision] | None) -> Choice:
    """`past` is most relevant first, and None when the memory did not answer. A tie goes to the earlier route."""
    serving = [route for route in routes if route.serves(task.tool, task.task)]
    if not serving:
        return Choice(reasoning="The worker has no route for this tool and task.")
    name, words = _name(task), _words(_as_stored(task.context))
    alike = [(one, _likeness(words, one)) for one in past or () if plain(one.task) == name and one.success is not None]
    best, *others = sorted((_standing(route, alike) for route in serving), key=lambda one: -one.promise)
    if past is None:
        reasoning = f"Chose {best.route.name}, the first route, since the memory did not answer."
    elif not others:
        reasoning = f"Chose {best.route.name}, the only route, which {best.record}."
    else:
        rivals = "; ".join(f"{other.route.name} {other.record}" for other in others[:5])
        order = " Recent outcomes weigh most." if best.promise > others[0].promise else " The earlier route wins a tie."
        reasoning = f"Chose {best.route.name}, which {best.record}; {rivals}.{order}"
    last = max((one for one, likeness in alike if likeness == 1), key=lambda one: one.timestamp, default=None)
    return Choice(
        reasoning=reasoning,
        route=best.route.name,
        follows=last.id if last and not last.success and last.action != best.route.name else None,
        **best.route.model_dump(
            include={"workflow", "activity", "task_queue", "timeout", "attempts", "prompt", "skill"}
        ),
    )


def _standing(route: Route, alike: Sequence[tuple[PastDecision, float]]) -> _Standing:
    """An untried route promises one half, so it is tried as soon as the others have done worse than that."""
    own = [(one, likeness) for one, likeness in alike if one.action == route.name]
    weights = [max(likeness**2, _UNLIKE) * _FADING**rank for rank, (_, likeness) in enumerate(own)]
    gained = sum(weight * _worth(one) for weight, (one, _) in zip(weights, own, strict=True))
    similar = [one for one, likeness in own if likeness >= _SIMILAR]
    record = _record(similar, "similar") if similar else _record([one for one, _ in own], "other")
    return _Standing(route, (gained + 1) / (sum(weights) + 2), record)


def _worth(decision: PastDecision) -> float:
    return 0 if not decision.success else 1 if decision.quality is None else decision.quality


def _record(decisions: Sequence[PastDecision], contexts: str) -> str:
    if not decisions:
        return "has not been tried"
    qualities = [one.quality for one in decisions if one.success and one.quality is not None]
    quality = f" (quality {sum(qualities) / len(qualities):.2f})" if qualities else ""
    return f"worked in {sum(bool(one.success) for one in decisions)} of {len(decisions)} {contexts} contexts{quality}"


def _as_stored(text: str) -> str:
    return shorten(redact(text), TEXT_LENGTH)


def _name(task: Task) -> str:
    return plain(_as_stored(task.task))


def _words(context: str) -> frozenset[str]:
    """A long word with digits is mostly an id, which differs in every run. A status code is not."""
    words = whole_words(context.casefold())
    return frozenset(word for word in words if len(word) < 5 or not (word.isascii() and re.search(r"\d", word)))


def _likeness(words: frozenset[str], decision: PastDecision) -> float:
    others = _words(decision.context)
    return len(words & others) / len(words | others) if words or others else 1
