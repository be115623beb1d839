"""Bad input gets a message that names it and a non-zero exit, and nothing is stored."""

from pathlib import Path

import pytest

from hardwon.model import limits
from tests.transcripts import pushing, said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"role": "user", "text": ', "line 4, column 25: not valid JSON"),
        ('{"role": "robot", "text": "hello"}', "line 4: role:"),
        ('{"role": "user", "text": "hello", "timestamp": "yesterday"}', "line 4: timestamp:"),
    ],
)
def test_one_bad_line_keeps_its_whole_file_out(mem, jsonl, line, cause):
    with Path(jsonl("bad.jsonl", pushing())).open("a") as file:
        file.write(line)
    result = mem("ingest", "bad.jsonl", jsonl("good.jsonl", [said("hello")]), exits=1)
    assert result.stderr.startswith(f"mem: bad.jsonl: {cause}")
    assert mem.json("status")["records"] == 1


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["ingest", "gone.jsonl"], "gone.jsonl: No such file or directory"),
        (["ingest", "-"], "standard input holds no records"),
        (["ingest", "run.jsonl", "--project", " shop"], "project: use printable characters"),
        (["ingest", "run.jsonl", "run.jsonl", "--ingest-id", "a"], "--ingest-id names one run, but the input holds 2"),
        (["ingest", "-", "-"], "standard input can be read only once"),
        (["context", "-"], "standard input is empty"),
        (["query", "--since", "last week"], "since: write the time in ISO 8601"),
        (["fixes", "--limit", "0"], "limit:"),
        (["errors", "--cursor", "?"], "cursor:"),
        (["show", "fix_0"], "nothing has the id 'fix_0'"),
        (["forget", "fix_0"], "nothing has the id 'fix_0'"),
        (["retry", "run-0"], "no ingest has the id 'run-0'"),
        (["keys", "create", "ci", "--rate", "fast"], "rate:"),
        (["keys", "revoke", "ci"], "no valid key is named 'ci'"),
    ],
)
def test_a_refusal_begins_with_its_cause(mem, jsonl, args, message):
    jsonl("run.jsonl", pushing())
    assert mem.refuses(*args).startswith(f"mem: {message}")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["outcome", "fix_0"], "give --worked or --failed"),
        (["edit", "fix_0"], "give --step or --status"),
        (["keys", "create", "ci", "--read-only", "--contribute-only"], "choose one of"),
        (["query", "--type", "[/bold]"], "'[/bold]'"),
    ],
)
def test_a_wrong_use_of_options_exits_with_2(mem, args, message):
    assert message in mem(*args, exits=2).stderr


def test_an_empty_file_among_others_is_named(mem, jsonl):
    result = mem("ingest", jsonl("empty.jsonl", []), jsonl("run.jsonl", pushing()))
    assert result.stderr == "mem: empty.jsonl holds no records\n"
    assert result.stdout.startswith("Stored 1 run")


def test_a_run_that_no_request_could_hold_is_refused_before_any_is_stored(mem, jsonl, monkeypatch):
    monkeypatch.setattr(limits, "MAX_REQUEST_BYTES", 1000)
    assert mem.refuses("ingest", jsonl("large.jsonl", [said("x" * 100)] * 10)).startswith(
        "mem: large.jsonl: a run is over"
    )
    assert mem.json("status")["records"] == 0


@pytest.mark.parametrize("command", ["", "ingest", "keys", "keys create"])
def test_help_shows_no_flag_as_taking_a_value(mem, command):
    shown = mem(*command.split(), "--help").stdout
    assert ("--help" in shown, "bool" in shown) == (True, False)
