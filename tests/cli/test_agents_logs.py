"""Importing the folders of all the agents."""

from pathlib import Path

import pytest

from hardwon.formats.files import zstd
from tests.formats import agent_logs as logs
from tests.formats.agent_logs import FAILED, FIXED
from tests.logs import ClaudeLog, lines


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("logs").mkdir()


def test_every_file_and_row_is_read_or_named(mem):
    Path("logs/rollout.jsonl.zst").write_bytes(zstd.compress(lines(logs.codex(FAILED, FIXED)).encode()))
    logs.save_database(Path("logs/opencode.db"), logs.opencode(FAILED, FIXED))
    logs.save(Path("logs/events.jsonl"), [*logs.copilot(FAILED, FIXED), logs.event("session.weather")])
    Path("logs/old.jsonl.xz").touch()
    assert "Skipped 1 row: session.weather" in mem("ingest", "logs", "--dry-run").stdout
    said = mem("ingest", "logs").stdout
    assert said.startswith("Stored 3 runs (12 records) in shop")
    assert "user.message (2)" in said
    assert "Passed over 1 file that held no log: old.jsonl.xz." in said
    assert "Left out 3 runs: excluded (3)." in mem("ingest", "logs", "--exclude", "shop").stdout


def test_status_tells_of_a_changed_format_until_it_is_read_again(mem):
    text = lines(logs.copilot(FAILED, FIXED))
    Path("logs/a.jsonl").write_text(text.replace("completed with exit code", "ended"))
    result = mem("ingest", "logs/a.jsonl")
    assert "found 0 fixes" in result.stdout
    assert "2 calls not understood" in result.stderr
    assert "copilot: 2 of 2 calls not understood in a.jsonl" in mem("status").stdout
    Path("logs/b.jsonl").write_text(text.replace('"one"', '"two"').replace("2026-", "2025-"))
    mem("ingest", "logs/b.jsonl")
    assert len(mem.json("status")["misread_logs"]) == 1
    Path("logs/c.jsonl").write_text(text.replace('"one"', '"three"'))
    mem("ingest", "logs/c.jsonl")
    assert "not understood" not in mem("status").stdout


def test_forks_that_copied_a_fix_count_once(mem):
    for session in ("parent", "fork-1", "fork-2"):
        ClaudeLog(session=session).failing().fixing().save(Path(f"logs/{session}.jsonl"))
    assert "1 of 1" in mem("ingest", "logs").stdout


def test_cursors_log_teaches_no_fix_skill_or_command(mem):
    for name in "abc":
        rows = logs.cursor(FAILED, "/gone/shop/page.html", ("pytest", "", 0), FIXED)
        logs.save(Path(f"logs/gone-shop/agent-transcripts/{name}/{name}.jsonl"), rows)
    mem("ingest", "logs")
    assert not {"fix", "procedure"} & set(mem.json("status")["items"])
    brief = mem.json("brief", logs.PROMPT, "-p", "shop")
    assert (brief["commands"], brief["earlier_work"][0]["files"]) == ([], ["page.html"])


@pytest.mark.parametrize("was_stored", [[0, 1], [0, 1, 2, 3]], ids=["a row is found", "a turn is undone"])
def test_a_run_goes_on_after_its_last_record_when_earlier_ones_moved(mem, was_stored):
    [session] = logs.opencode(*[(f"echo {word}", word, 0) for word in ("a", "b", "c", "d")])
    prompt, *replies, _ = session["messages"]
    found = logs.opencode_message("user", 0, {"type": "text", "text": "And be quick"})

    def ingest(*messages):
        logs.save_database(Path("logs/opencode.db"), [{**session, "messages": messages}])
        return mem.json("ingest", "logs")

    ingest(*([prompt, *replies][index] for index in was_stored))
    later = [prompt, found, replies[0], replies[3]] if len(was_stored) == 2 else [prompt, replies[3]]
    assert [one["records"] for one in ingest(*later)] == [1]
    assert ingest(*later) == []


def test_a_log_whose_times_were_written_anew_is_not_stored_twice(mem):
    text = lines(logs.copilot(FAILED, FIXED))
    for version, stored in ((text, 1), (text.replace("2026-03", "2026-04"), 0)):
        Path("logs/a.jsonl").write_text(version)
        assert len(mem.json("ingest", "logs")) == stored
