"""Whose word a run is. Nothing is volunteered on the word of one agent's log."""

from collections.abc import Iterable, Sequence

from hardwon.learn.words import digest
from hardwon.model.evidence import Record
from hardwon.model.fixes import Origin

AGREEING = 2
"""This many independent runs vouch for a memory as a person does."""

RECURRING = 3
"""An error that this many have overcome in one way is told before it is met."""

_WITH_THREADS = ("gemini", "copilot")
"""The agents whose runs are named `agent:session`, and then a thread of it."""
_DEMONSTRATED_CALLS = 30
"""Nobody who sends a longer transcript has checked each of its steps."""


def is_demonstration(run_id: str | None, records: Sequence[Record]) -> bool:
    """Someone chose it and sent it whole. A log, a hook and a recorded workflow all name their run."""
    return run_id is None and sum(record.role == "tool_result" for record in records) <= _DEMONSTRATED_CALLS


def conversation_of(run_id: str) -> str:
    """A subagent's run is part of the conversation that started it."""
    agent, _, rest = run_id.partition(":")
    session = rest.partition(":")[0]
    return session if agent == "claude-code" else f"{agent}:{session}" if agent in _WITH_THREADS else run_id


def lineage_of(run_id: str | None, records: Sequence[Record]) -> tuple[str, ...]:
    """Names that a subagent shares with its conversation, and a fork with the run whose rows it copied."""
    if run_id is None or not records:
        return ()
    conversation = conversation_of(run_id)
    opening = run_id.partition(f":{conversation}:")[2]
    is_logged = opening or (records[0].timestamp and run_id.partition(":")[0] in _WITH_THREADS)
    copied = [digest(opening, str(records[0].timestamp), records[0].text[:1000])] if is_logged else []
    return digest(conversation), *copied


def independent(origins: Iterable[Origin]) -> list[set[int]]:
    """The runs, in groups that each count as one."""
    groups: dict[int, tuple[set[str], set[int]]] = {}
    group_of: dict[str, int] = {}
    for run, lineage in {origin.run: origin.lineage for origin in origins}.items():
        names, runs = set(lineage), {run}
        for related in [groups.pop(key) for key in {group_of[name] for name in lineage if name in group_of}]:
            names, runs = names | related[0], runs | related[1]
        groups[run] = names, runs
        group_of |= dict.fromkeys(names, run)
    return [runs for _, runs in groups.values()]
