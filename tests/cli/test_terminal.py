"""Stored text is printed as text, whatever it holds."""

import os
import subprocess
import sys

import pytest

from tests.transcripts import failed, ran, said

MARKUP = "[bold red]x[/nothing] :smile:"
ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b1m\x08\u202e"


@pytest.fixture
def hostile_fix(mem, jsonl):
    """Each field of a run and of its fix holds markup and escape sequences."""
    error = f"error: no target {MARKUP} {ESCAPES}"
    run = [failed("make ship", error), ran("make setup", error + " made"), ran("make ship", "shipped")]
    mem("ingest", jsonl("run.jsonl", run), "--source", MARKUP + ESCAPES)
    fix = mem.json("add-fix", error, "-s", f"echo '{MARKUP} {ESCAPES}'", "-c", "make ship")
    mem("outcome", fix["id"], "--worked", "--note", MARKUP + ESCAPES)
    return error, fix["id"]


def test_markup_is_printed_as_typed_and_escapes_are_not(mem, hostile_fix):
    error, fix_id = hostile_fix
    record_id = mem.json("query", "--type", "record", "target")["results"][0]["id"]
    for args in (["fixes"], ["errors"], ["query"], ["context", error], ["show", fix_id], ["show", record_id]):
        printed = mem(*args).stdout
        assert MARKUP in printed, args
        assert printed.replace("\n", "").isprintable(), args


def test_json_keeps_the_text_and_is_safe_to_print(mem, hostile_fix):
    _, fix_id = hostile_fix
    assert ESCAPES in mem.json("show", fix_id)["fix"]["steps"][0]
    assert mem("show", fix_id, "--json").stdout.replace("\n", "").isprintable()


def test_a_file_name_in_a_refusal_is_text_too(mem):
    message = mem.refuses("ingest", f"[red]{ESCAPES}.jsonl")
    assert "[red]" in message
    assert message.strip().isprintable()


def test_a_source_cannot_add_lines_to_a_heading(mem, jsonl):
    mem("ingest", jsonl("run.jsonl", [said("hello")]), "--source", "ci\n    make clean")
    assert mem("query").stdout.splitlines()[0].endswith("ci make clean")


def test_text_that_the_terminal_cannot_encode_is_escaped(mem, jsonl):
    mem("ingest", jsonl("run.jsonl", [said("数据库 timeout")]))
    latin = os.environ | {"PYTHONIOENCODING": "latin-1"}
    printed = subprocess.run([sys.executable, "-m", "hardwon", "query"], env=latin, capture_output=True, check=True)
    assert rb"\u6570\u636e\u5e93 timeout" in printed.stdout
