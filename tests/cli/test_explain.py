import re
from pathlib import Path

import hardwon
from tests.transcripts import NO_MODULE, failed, installing, ran


def ingest(mem, jsonl, records):
    mem("ingest", jsonl("run.jsonl", records), "--project", "shop", "--ingest-id", "run-1")


def test_each_step_after_a_failure_has_a_verdict_and_its_rule(mem, jsonl):
    failure, remedy, retry = installing()
    ingest(mem, jsonl, [failure, ran("ls"), ran("git tag v1"), remedy, retry, failed("make", "error: no luck today")])

    fixed, unfixed = mem.json("explain", "run-1", "--project", "shop")["failures"]

    assert [(one["position"], one["verdict"].split(",")[0], one["reasons"][0]["rule"]) for one in fixed["steps"]] == [
        (1, "no retry", "retry.only_shows"),
        (2, "no credit", "credit.bears_too_little"),
        (3, "credited", "credit.bears_most"),
        (4, "confirms", "retry.has_the_same_words"),
    ]
    assert (fixed["fix"], fixed["fix_id"]) == (["pip install pyyaml"], mem.json("fixes")["fixes"][0]["id"])
    assert (unfixed["failed_by"]["rule"], unfixed["fix"]) == ("result.is_flagged", [])


def test_a_fix_leads_to_the_source_of_each_rule(mem, fix_id):
    printed = mem("explain", fix_id).stdout

    places = re.findall(r"^  \w+\.(\w+) \((\S+):(\d+)\)$", printed, re.MULTILINE)
    assert "git push -u origin cart" in printed
    assert len(places) > 2
    for name, file, line in places:
        source = (Path(hardwon.__file__).parent / file).read_text(encoding="utf-8").splitlines()[int(line) - 1 :]
        first = next(text for text in source if text.startswith("def ") or "Table(" in text)
        assert ("Table(" if name == "otherwise" else f"def {name}(") in first


def test_an_unknown_id_is_refused(mem, fix_id):
    assert "no ingest or fix has the id 'run-2'" in mem.refuses("explain", "run-2")


def test_why_names_the_rule_that_withheld_a_near_fix(mem, jsonl):
    ingest(mem, jsonl, installing("rich", "pip install rich"))
    question = ("context", NO_MODULE.format("billing"), "--command", "python billing/run.py")

    printed = mem(*question, "--why").stdout

    assert re.search(r"Withheld:\n.*'rich'\n +pip install rich\n +step\.installs_a_local_module", printed)
    assert "withheld" not in mem.json(*question)


def test_why_leaves_out_a_fix_for_an_error_that_only_shares_a_folder(mem, jsonl):
    error = "services/billing/api/cart.go:12:2: import cycle is not allowed"
    ingest(mem, jsonl, [failed("go build", error), ran("go mod tidy"), ran("go build")])

    def withheld(error):
        return [one["error"] for one in mem.json("context", error, "--command", "lint", "--why")["withheld"]]

    assert withheld("services/billing/api/cart.go:40:1: exported function lacks a comment") == []
    assert withheld("warning: an import cycle is slow") == [error]


def test_an_error_whose_fix_is_withheld_points_to_why(mem, jsonl):
    error = "Error: 'cache' is corrupt"
    ingest(mem, jsonl, [failed("kit up", error), ran("rm -r cache"), ran("kit up")])
    mem("edit", mem.json("fixes")["fixes"][0]["id"], "--status", "retired")

    assert "`--why` shows" in mem("context", error, "--command", "kit up").stderr


def test_an_erased_fix_is_not_shown_again(mem, jsonl):
    ingest(mem, jsonl, installing())
    mem("forget", mem.json("fixes")["fixes"][0]["id"])

    [failure] = mem.json("explain", "run-1", "--project", "shop")["failures"]
    assert (failure["verdict"], failure["fix"]) == ("a fix, since erased", [])
