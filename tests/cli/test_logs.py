"""`mem ingest` on agents' own logs."""

import json
from pathlib import Path

import pytest

from hardwon.cli import ingest
from hardwon.client import Memory
from hardwon.model.problems import RateLimitedError, UnavailableError
from tests.logs import ClaudeLog


@pytest.fixture
def logs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ClaudeLog("/gone/shop").failing().fixing().save(Path("logs/shop/a.jsonl"))
    ClaudeLog("/gone/lab", "second").use("Read", {"file_path": "a"}, "1\tzebra").save(Path("logs/lab/b.jsonl"))
    Path("logs/lab/sessions-index.json").write_text('{"entries": []}')
    return "logs"


def test_a_folder_goes_to_its_projects_and_ends_with_what_was_learned(mem, logs):
    result = mem("ingest", logs)
    assert result.stdout.startswith("Stored 2 runs (4 records) in lab, shop, and found 1 fix.\nSkipped 2 rows")
    assert "git push -u origin cart" in result.stdout
    assert (
        mem("ingest", logs).stdout
        == "Nothing new in 2 logs.\nPassed over 1 file that held no log: sessions-index.json.\n"
    )
    assert mem.json("query", "zebra")["count"] == 0


def test_a_chosen_project_takes_every_log(mem, logs, monkeypatch):
    monkeypatch.setenv("MEM_PROJECT", "usual")
    assert {one["project"] for one in mem.json("ingest", logs)} == {"usual"}
    assert {one["project"] for one in mem.json("ingest", logs, "-p", "all")} == {"all"}


def test_file_bodies_can_be_kept_and_a_repository_excluded(mem, logs):
    assert [one["project"] for one in mem.json("ingest", logs, "--keep-file-bodies", "--exclude", "shop")] == ["lab"]
    assert mem.json("query", "zebra")["count"] == 1


def test_a_dry_run_shows_redacted_records_and_stores_none(mem, logs):
    ClaudeLog(session="third").bash("psql postgres://app:hunter2@db/x").save(Path("logs/c.jsonl"))
    assert f"{Path('logs/shop/a.jsonl')}: 3 records, 2 tool results → shop" in mem("ingest", logs, "--dry-run").stdout
    shown = json.dumps(mem.json("ingest", logs, "--dry-run"))
    assert "psql postgres://app:" in shown
    assert "hunter2" not in shown
    assert mem.json("status")["records"] == 0


def test_a_bad_file_and_a_broken_line_are_named_and_stop_nothing(mem, logs):
    Path("logs/bad.json").write_text("[1, 2")
    with Path("logs/shop/a.jsonl").open("a") as file:
        file.write("oops\n")
    result = mem("ingest", logs, exits=1)
    assert "bad.json: line 1" in result.stderr
    assert "a.jsonl: line 7, column 1: not valid JSON" in result.stderr
    assert result.stdout.startswith("Stored 2 runs (4 records)")


def test_a_file_in_an_unknown_format_is_said_to_be_so(mem, jsonl):
    assert "no agent's log that is known" in mem.refuses("ingest", jsonl("other.jsonl", [{"events": []}]))


def test_one_run_id_is_not_given_to_several_logs(mem, logs):
    assert "give --run-id with one log only" in mem.refuses("ingest", logs, "--run-id", "r")


def test_a_message_list_grows_under_a_run_id(mem, jsonl):
    messages = [{"role": "user", "content": text} for text in "abc"]
    mem("ingest", jsonl("chat.jsonl", messages[:2]), "--run-id", "r")
    assert [one["records"] for one in mem.json("ingest", jsonl("chat.jsonl", messages), "--run-id", "r")] == [1]


def fail_once(monkeypatch, error):
    ask, errors = Memory._run_end, [error]

    def next_position(*args, **options):
        if errors:
            raise errors.pop()
        return ask(*args, **options)

    monkeypatch.setattr(Memory, "_run_end", next_position)


def test_a_keys_rate_is_waited_out(mem, logs, monkeypatch):
    fail_once(monkeypatch, RateLimitedError("too fast", 0))
    assert len(mem.json("ingest", logs)) == 2


def test_watching_follows_a_new_log_through_an_outage(mem, tmp_path, monkeypatch):
    (tmp_path / "logs").mkdir()
    log, path = ClaudeLog(), tmp_path / "logs/a.jsonl"
    events = [lambda: log.failing().save(path), lambda: None, lambda: None, lambda: log.fixing().save(path)]

    def pause(_):
        if not events:
            raise KeyboardInterrupt
        events.pop(0)()

    monkeypatch.setattr(ingest, "sleep", pause)
    fail_once(monkeypatch, UnavailableError("the service is down"))
    result = mem("ingest", path.parent, "--watch")
    assert "the service is down; trying again" in result.stderr
    assert [line for line in result.stdout.splitlines() if line.startswith("Stored")] == [
        "Stored 1 run (2 records) in shop, and found 0 fixes.",
        "Stored 1 run (1 record) in shop, and found 1 fix.",
    ]
