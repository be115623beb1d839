"""The commands that read."""

import pytest

from hardwon.model import limits
from tests.transcripts import NO_MODULE, NO_UPSTREAM, failed, installing, said

ERROR = NO_UPSTREAM.format("cart")


def test_a_known_error_prints_its_tier_text(mem, fix_id):
    answer = mem.json("context", ERROR, "--tool", "git")
    assert [match["id"] for match in answer["matches"]] == [fix_id]
    assert mem("context", ERROR, "--tool", "git").stdout == answer["tier_1"] + "\n"


def test_an_unknown_error_prints_nothing_for_a_prompt(mem, fix_id):
    result = mem("context", "the disk is on fire")
    assert (result.stdout, result.stderr) == ("", "No fix is known for this error.\n")


def test_an_unsolved_error_is_counted_and_listed(mem, jsonl, fix_id):
    mem("ingest", jsonl("run.jsonl", installing(works=False)))
    assert "It was met in 1 run." in mem("context", NO_MODULE.format("yaml")).stderr
    assert "no fix\nModuleNotFoundError: No module named 'yaml'" in mem("errors", "--unsolved").stdout
    assert [error["fix_id"] for error in mem.json("errors", "--solved")["errors"]] == [fix_id]


def test_of_a_piped_log_that_is_too_long_the_end_is_asked_about(mem, fix_id, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_LENGTH", 1000)
    log = b"compiling \xff\n" * 500 + ERROR.encode()
    assert "git push -u origin cart" in mem("context", "-", stdin=log).stdout


@pytest.mark.parametrize("error", ["-bash: jq: command not found", "--- FAIL: TestCart (0.01s) cart is empty"])
def test_an_error_that_begins_with_a_dash_is_no_option(mem, error):
    fix = mem.json("add-fix", error, "--step", "make tools", "--command", "make check")
    assert [match["id"] for match in mem.json("context", error, "-c", "make check")["matches"]] == [fix["id"]]


def test_the_value_of_an_option_may_begin_with_a_dash(mem, fix_id):
    assert mem.json("outcome", fix_id, "--failed", "--note", "-bash: git: gone")["note"] == "-bash: git: gone"


def test_a_read_covers_the_project_that_is_named(mem, fix_id, monkeypatch):
    monkeypatch.setenv("MEM_PROJECT", "lab")
    for command in (["fixes"], ["errors"], ["query", "push"], ["context", ERROR]):
        assert mem(*command).stdout == ""
        assert "cart" in mem(*command, "-p", "shop").stdout


@pytest.mark.parametrize(
    ("options", "found"),
    [
        (["--until", "2026-03-03"], ["release one"]),
        (["--since", "2026-03-03"], ["release two"]),
        (["--tool", "make"], ["release two"]),
        (["--source", "transcript:other"], []),
        (["--type", "fix"], []),
    ],
)
def test_a_search_is_narrowed_by_its_options(mem, jsonl, options, found):
    records = [said("release one", timestamp="2026-03-02"), failed("make", "release two", timestamp="2026-03-04")]
    mem("ingest", jsonl("run.jsonl", records))
    printed = mem("query", "release", *options).stdout
    assert [text for text in ("release one", "release two") if text in printed] == found


def test_the_printed_cursor_leads_to_the_next_page(mem, fix_id):
    cursor = mem("query", "--limit", 3).stderr.split()[-1]
    assert mem.json("query", "--cursor", cursor)["results"] == mem.json("query")["results"][3:] != []


def test_a_fix_and_its_evidence_lead_to_each_other(mem, fix_id):
    record_id = mem.json("show", fix_id)["evidence"][0]
    fix, record = mem("show", fix_id).stdout, mem("show", record_id).stdout
    assert "run-1: failed at 1, fixed by [2], confirmed at 2" in fix
    assert record_id in fix
    assert f"$ git push\n{ERROR}" in record
    assert f"It taught:\n    {fix_id}" in record


def test_status_counts_what_is_held_and_has_no_backlog_without_a_model(mem, fix_id, home):
    status = mem("status").stdout
    assert f"Store     {home}" in status
    assert "Holds     1 run, 3 records, 1 fix\n          1 procedure\n" in status
    assert "not yet searchable" not in status


def test_status_says_what_embeds_a_backlog(mem, fix_id, monkeypatch):
    monkeypatch.setenv("MEM_EMBEDDING_MODEL", "example/other-model")

    assert "not yet searchable by meaning (`mem reindex` embeds them" in mem("status").stdout
