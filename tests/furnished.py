"""A store with something of every kind in it, each holding the word zebra."""

import pytest

from tests.learners import change_tasks, find_no_errors
from tests.tasks import converse, mending
from tests.transcripts import deploying, installing, pushing, ran, said, solved_in_chat


def furnish(memory):
    """Returns the ids of what it stored."""
    memory.ingest([said("A zebra, é and 数据库"), *pushing("zebra")], ingest_id="first", source="transcript:zebra")
    memory.ingest(installing("zebra", "pip install -U pip", works=False), run_id="growing")
    memory.ingest(installing("zebra", "pip install zebra"), run_id="growing")
    edited, erased = memory.fixes().fixes
    memory.edit(edited.id, steps=["make zebra"])
    memory.outcome(edited.id, True, quality=0.5, note="zebra", outcome_id="try-1")
    memory.forget(erased.id)
    memory.add_fix("error: the zebra is loose", ["close gate"], id="written")
    memory.ingest(deploying("zebra"))
    memory.ingest([said("Back up the database", "user"), ran("pg_dump shop -f shop.sql")])
    memory.forget(next(skill.id for skill in memory.skills().skills if "back" in skill.name))
    memory.ingest([said("SKILL: groom\nBrush the zebra", "system")], source="skill:zebra")
    memory.add_procedure("Feed the zebra", id="feeding", steps=["Fetch hay"])
    memory.link("feeding", "written")
    memory.report_showings(
        [{"id": "a", "timestamp": "2999-01-01", "kind": "fix", "characters": 9, "memory_id": "written"}]
    )
    memory.outcome(prompt="zebra", success=True)
    memory.conclude_decision(memory.add_decision("gate", "Pen the zebra").entity_id, False, outcome="It ran")
    memory.put_docs("doc:zoo", [{"path": "zebra.md", "text": "# Zebra\nIt has stripes."}])
    memory.put_messages(solved_in_chat("error: zebra has no saddle", "make saddle"))
    memory.promote(memory.query(entity_type="message").results[0].id, kind="learning", title="Zebra", content="Saddle")
    memory.ingest([said("Never ride the zebra.", "user")])
    memory.record_lesson("Groom the zebra daily.", "the zebra needs a daily brush")
    memory.put_instructions({"AGENTS.md": "Count the zebra's stripes."})
    memory.ingest([ran("make test-zebra")])
    converse(
        memory, mending(conclusion="The zebra shares one frozen clock with the others, so its timeout fires early.")
    )
    commit = {"hash": "e" * 40, "timestamp": "2026-03-02", "subject": "Pen the zebra", "files": ["zebra.py"]}
    memory.put_commits([{**commit, "renames": [{"old": "horse.py", "new": "zebra.py"}]}])
    memory.put_instructions({"CLAUDE.md": "Water the zebra."}, project=f"{memory.project}-stable")
    memory.join_projects(f"{memory.project}-stable", memory.project or "default")
    memory.ingest([said("The last job, so that all have ended")])
    return ["first", *(result.id for result in memory.query(limit=100).results)]


def keep_a_fix(memory):
    """One that someone reported on, and that its run then ceases to teach."""
    status = memory.ingest(installing("toml", "pip install toml"), run_id="retracted")
    memory.outcome(memory.fixes(ingest_id=status.ingest_id).fixes[0].id, True)
    with pytest.MonkeyPatch.context() as monkeypatch:
        find_no_errors(monkeypatch)
        change_tasks(monkeypatch, lambda _: None)  # or the fix would pass for a skill
        memory.ingest([said("It was not that")], run_id="retracted")
