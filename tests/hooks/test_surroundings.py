"""The hooks give earlier work, likely files and commands, and nothing that the checkout has lost."""

import json
from contextlib import nullcontext
from datetime import UTC, datetime

import pytest

from hardwon.advising.framing import MAX_CHARACTERS
from hardwon.importing.commits import import_commits
from tests.histories import Repository
from tests.hooks.agent import Claude, through_a_process
from tests.transcripts import failed, ran, said

TASK = "The invoice total is rounded wrongly"


@pytest.fixture
def shop(tmp_path, memory):
    shop = Repository(tmp_path / "shop")
    for number in range(5):
        shop.commit(f"Round the invoice total, case {number}", "invoice.rb", "tax.rb")
        shop.commit(f"Expire a session, case {number}", "session.rb", *["tokens.rb"] * (number < 3))
    import_commits(memory, shop.folder)
    return shop


def edit(agent, path):
    return agent.fire("PostToolUse", tool_name="Edit", tool_input={"file_path": str(agent.folder / path)})


def test_the_first_prompt_gets_likely_files_and_earlier_work_once(shop, claude):
    agent = claude()
    told = agent.prompt(TASK)
    assert "best first):\n  invoice.rb\n  tax.rb\n" in told
    assert "Earlier work of 2026-03-02 (done), an account to read" in told
    assert len(told) <= MAX_CHARACTERS
    assert agent.prompt(TASK) == ""
    later = claude("two")
    assert later.prompt("Good morning") == ""
    assert "Where the work" not in (told := later.prompt(TASK))
    assert "Earlier work" in told


def test_a_conversation_starts_with_the_commands_that_still_run(shop, claude, memory):
    shop.commit("Begin the site", "web/index.js")
    for number in range(3):
        steps = [ran("cargo test", "test result: ok"), ran("cd web && npm run lint", "No problems")]
        records = [said(f"Check part {number}", "user"), *steps]
        memory.ingest([{**one, "cwd": str(shop.folder)} for one in records], run_id=f"run-{number}", project="shop")
    assert "lint: `npm run lint` in `web`" in claude().fire("SessionStart", source="startup")
    shop.git("rm", "-r", "web")
    told = claude("two").fire("SessionStart", source="startup")
    assert "`cargo test`" in told
    assert "lint" not in told


def test_what_is_gone_is_not_told_and_what_was_renamed_is_followed(shop, claude, memory):
    memory.remember("Taxes", "Keep the rates in tax.rb.", kind="correction", verified=True, project="shop")
    shop.now = datetime.now(UTC)
    shop.rename("invoice.rb", "bill.rb")
    (shop.folder / "tax.rb").unlink()
    told = claude().fire("SessionStart", source="startup") + claude().prompt(TASK)
    assert "bill.rb" in told
    assert "tax.rb" not in told
    assert "invoice.rb" not in told


def test_a_fix_whose_script_is_gone_is_not_told(shop, claude, memory):
    shop.now = datetime.now(UTC)
    shop.commit("Add the seed", "bin/seed.sh")
    error = 'ERROR: relation "carts" does not exist'
    memory.ingest(
        [failed("rake report", error), ran("./bin/seed.sh", "Created carts"), ran("rake report")], project="shop"
    )
    shop.rename("bin/seed.sh", "bin/fill.sh")
    assert "./bin/fill.sh" in claude().bash("rake report", error, 1)
    shop.git("rm", "bin/fill.sh")
    assert claude("two").bash("rake report", error, 1) == ""


def test_an_edit_names_what_nearly_always_changes_too(shop, claude):
    agent = claude()
    assert edit(agent, "session.rb") == ""
    assert "5 of the last 5 changes to invoice.rb also changed tax.rb." in edit(agent, "invoice.rb")
    assert edit(agent, "invoice.rb") == ""
    assert edit(agent, "tax.rb") == ""  # its companion has been edited
    assert edit(agent, "../elsewhere/tax.rb") == ""
    (shop.folder / "tax.rb").unlink()
    assert edit(claude("two"), "invoice.rb") == ""


@pytest.mark.parametrize("is_served", [False, True])
def test_a_real_hook_names_a_companion(shop, serving, monkeypatch, is_served):
    agent = Claude(shop.folder, "one", through_a_process)
    agent.transcript.write_text(json.dumps({"type": "user"}))
    with serving() if is_served else nullcontext(("", None)) as (url, _):
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        assert "also changed tax.rb" in edit(agent, "invoice.rb")
        assert edit(agent, "invoice.rb") == ""
