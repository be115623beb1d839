"""Notes, skills and procedures are the same embedded and over HTTP."""

import re

from hardwon import HardwonError, Memory
from tests.transcripts import deploying

VARYING = re.compile(r"\b[a-z]{3,4}_[0-9a-f]{16,}|\d{4}-\d\d-\d\dT[\d:.]+Z|(?<=\d\.\d\d)\d+")
ODD_NAMES = ["a/b", "a/", "..", "50% ?#&+", "数据库"]


def calls_on(memory):
    yield lambda: memory.remember("Port", "Use 5433", id="old", verified=True, context="ops")
    yield lambda: memory.remember("Port", "Use 6432", id="new", supersedes="old", evidence=iter(["old"]))
    yield lambda: memory.edit("new", status="active")
    yield lambda: memory.edit("old", context="")
    for name in ODD_NAMES:
        yield lambda name=name: memory.put_skill(name, "Do it", steps=("make", {"action": "ls", "conditions": "Lost"}))
        yield lambda name=name: memory.outcome(skill=name, success=True)
        yield lambda name=name: memory.skill(name)
        yield lambda name=name: memory.add_procedure("Odd", id=name, type="habit")
        yield lambda name=name: memory.procedure(name)
    yield lambda: memory.revise_procedure("a/b", "Even", version=1)
    yield lambda: memory.revise_procedure("a/b", "Stale", version=1)
    yield lambda: memory.link("a/b", "new")
    yield lambda: memory.executions("a/b")
    yield lambda: memory.procedures("even", type="habit", limit=1)
    yield lambda: memory.skills(limit=2)
    yield lambda: memory.procedure("old")
    yield lambda: memory.add_procedure("Odd", id="a/versions")
    memory.ingest(deploying("cart"), project="lab", ingest_id="run")
    [learned] = memory.skills(project="lab").skills
    yield lambda: memory.edit(learned.id, steps=["make ship"])
    memory.forget_ingest("run")
    yield lambda: memory.get(learned.id)


def told(call):
    try:
        return VARYING.sub("…", call().model_dump_json())
    except HardwonError as error:
        return type(error).__name__, str(error)


def test_results_and_refusals_are_the_same(serving, tmp_path):
    with serving() as (url, _), Memory(url) as remote, Memory(home=tmp_path / "other") as embedded:
        here, there = ([told(call) for call in calls_on(memory)] for memory in (embedded, remote))
    assert here == there
    assert [one[0] for one in here if isinstance(one, tuple)] == ["StaleError", "NotFoundError", "InvalidInputError"]
