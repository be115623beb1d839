import json
from pathlib import Path

from tests.transcripts import pushing

SKILL_MD = "---\nname: trim-sails\ndescription: Trim the sails\n---\nEase the sheet."
SKILLS = "- name: moor\n  description: Moor the boat\n  steps: [Throw the line]\n"


def event(number, kind, **attributes):
    named = f"{kind[0].lower()}{kind[1:]}EventAttributes"
    return {"eventId": str(number), "eventTime": "2026-03-02T09:00:00Z", "eventType": kind, named: attributes}


EVENTS = [
    event(1, "WorkflowExecutionStarted", workflowType={"name": "Sail"}, originalExecutionRunId="run-1"),
    event(2, "WorkflowExecutionCompleted"),
]


def test_a_folder_gives_its_runs_skills_and_histories(mem, jsonl):
    jsonl("all/push.jsonl", pushing())
    jsonl("all/trim/schema.json", [{"type": "object"}])
    Path("all/trim/SKILL.md").write_text(SKILL_MD)
    Path("all/skills.yaml").write_text(SKILLS)
    Path("all/sail.json").write_text(json.dumps({"events": EVENTS}, indent=2))

    assert "Would store 2 skills and 5 records" in mem("ingest", "all", "--dry-run").stdout
    assert mem.json("query")["results"] == []

    said = mem("ingest", "all", "--project", "boat").stdout

    assert "Stored 2 skills in boat: moor, trim-sails." in said
    assert "Stored 2 runs (5 records) in boat" in said


def test_a_file_with_one_bad_skill_stores_none(mem, jsonl):
    Path("skills.yaml").write_text(SKILLS + "- description: No name\n")

    assert "skills.yaml" in mem.refuses("ingest", "skills.yaml")
    assert mem.json("query")["results"] == []


def test_a_history_is_stored_once_in_whichever_form_it_comes(mem, jsonl):
    piped = mem("ingest", "-", stdin=json.dumps({"events": EVENTS}))

    assert "Stored 1 run" in piped.stdout
    assert "Nothing new" in mem("ingest", jsonl("events.jsonl", EVENTS)).stdout
    assert "no Temporal history" in mem.refuses("ingest", jsonl("push.jsonl", pushing()), "--format", "temporal")
    assert "temporal" in mem("ingest", "push.jsonl", "--format", "diary", exits=2).stderr
