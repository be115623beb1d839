"""A block that shows a file is given to the product's own reader of that file."""

import json
import re
from pathlib import Path

import pytest
import yaml

from hardwon.connectors import refresh
from hardwon.connectors.workspace import Workspace
from hardwon.learn.fixes.cautions import fetches_packages, is_destructive
from hardwon.programs import unwrap
from hardwon.temporal import read_routes
from tests.cli.conftest import Mem
from tests.docs.commands import commands_of
from tests.docs.pages import ROOT, block_with
from tests.docs.parsing import parse_mem_in

CHECKED = []


def example(words, page):
    CHECKED.append(block := block_with(words, page))
    return pytest.mark.parametrize("block", [block], ids=str)


@pytest.fixture
def text(block):
    return block.text


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@example('"timestamp"', "docs/reference/cli.md")
def test_records_make_one_run_with_every_field(text):
    records = [json.loads(line) for line in text.splitlines()]
    [run] = Mem().json("ingest", saved("run.jsonl", text), "--dry-run")
    assert run["source"] == "transcript:run.jsonl"
    assert [{name: read[name] for name in one} for one, read in zip(records, run["records"], strict=True)] == records


@example('"ingest_id"', "docs/reference/cli.md")
def test_an_ingest_body_is_read_with_every_field(text):
    body = json.loads(text)
    [run] = Mem().json("ingest", saved("body.json", text), "--dry-run")
    assert len(run["records"]) == len(body.pop("records"))
    assert body.items() <= run.items()


@example("[profiles.shop]", "docs/how-to/connectors.md")
def test_the_settings_make_a_connector(text):
    saved("hardwon.toml", text)
    assert list(Workspace.find().connectors()) == ["slack"]


@example("outlook.office365.com", "docs/how-to/connectors.md")
def test_the_settings_of_a_microsoft_app_make_a_connector(text):
    saved("hardwon.toml", text)
    assert Workspace.find().connectors()["email"].client_id == "your-app"


@example('"thread_id"', "docs/how-to/connectors.md")
def test_a_sync_command_may_print_the_message_and_the_inbox_holds_it_as_shown(text, memory, monkeypatch):
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_CMD", f"cat {saved('message.json', text)}")
    monkeypatch.setenv("AIW_WORKSPACE", str(Path.cwd()))
    assert [result.added for result in refresh(memory)] == [1]
    assert json.loads(Path("ai/inbox/mattermost.jsonl").read_bytes()) == json.loads(text)


@example("name: restore_staging", "docs/how-to/skills.md")
def test_the_skill_loads_with_no_unknown_field(text, memory):
    Mem()("ingest", saved("skill.yaml", text))
    skill = memory.procedure(memory.skill("restore_staging").id)
    assert ([step.required for step in skill.steps], skill.metadata) == ([True, False], {})


@example("SKILL: ", "docs/how-to/skills.md")
def test_the_record_states_a_skill_with_no_unknown_section(text, memory):
    memory.ingest([{"role": "system", "text": text}], source="skill:docs")
    skill = memory.procedure(memory.skill("restore_staging").id)
    assert (skill.status, len(skill.steps), len(skill.precautions)) == ("active", 1, 1)
    assert skill.trigger
    assert not skill.instructions


@example("[does_not]", "docs/reference/programs.md")
def test_the_facts_say_what_the_page_tells(text, added_facts):
    added_facts(text)
    probe = unwrap(["inbox", "run", "-e", "A=1", "dev", "fg", "probe", "--only", "cart"])
    assert (probe.does("tests"), probe.test_filter) == (True, "cart")
    assert fetches_packages("forge grab left-pad") == ["left-pad"]
    assert (is_destructive("forge sync -m"), is_destructive("forge clean")) == (True, False)


@example("routes:", "docs/how-to/temporal.md")
def test_the_routes_load(text):
    assert [route.name for route in read_routes(saved("routes.yaml", text))] == ["describe", "triage"]


@example("jobs:", "docs/how-to/reference-docs.md")
def test_the_job_that_stores_docs_uses_real_options_and_variables(text):
    assert_is_a_job(yaml.safe_load(text)["jobs"]["ingest"], text)


@example("steps:", "docs/how-to/shell.md")
def test_the_job_that_runs_tests_uses_real_options_and_variables(text):
    assert_is_a_job(yaml.safe_load(text), text)


def assert_is_a_job(job, text):
    """GitHub reads these files, so only what is Hardwon's in them is checked."""
    for step in job["steps"]:
        for command in commands_of(step["run"]):
            parse_mem_in(command)
    variables = re.compile(r"\bMEM(?:ORY)?_[A-Z_]+")
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    assert set(variables.findall(text)) <= set(variables.findall(source))
