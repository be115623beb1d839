import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hardwon.model import limits, operations
from tests.transcripts import NO_MODULE, NO_UPSTREAM, installing, pushing, said


def test_get_and_post_give_the_same_answer(client, ingest):
    ingest(pushing("cart"), project="shop")
    question = {"error": NO_UPSTREAM.format("login"), "command": "git push", "project": "shop", "widen": True}

    answer = client.get("/memory/context", params=question).json()

    assert answer == client.post("/memory/context", json=question).json()
    assert answer.keys() == {"tier_1", "tier_2", "tier_3", "matches", "seen"}
    assert [(match["tier"], match["steps"]) for match in answer["matches"]] == [(2, ["git push -u origin login"])]
    search = {"query": "upstream", "entity_type": "fix", "tool": "git"}
    found = client.get("/memory/query", params=search).json()
    assert (found["count"], found) == (1, client.post("/memory/query", json=search).json())


def test_a_blank_field_is_an_absent_one(client, ingest):
    ingest(pushing(), project="", ingest_id="", run_id="")
    blanks = dict.fromkeys(["tool", "project", "entity_type", "since", "cursor", "limit", "widen", "user_id"], "")

    for path, field in (("/memory/context", "matches"), ("/memory/query", "results")):
        sent = {"error": NO_UPSTREAM.format("cart"), **blanks}
        assert client.get(path, params=sent).json()[field] == client.post(path, json=sent).json()[field] != []


def test_an_offset_is_understood_with_its_plus_unescaped(client, ingest):
    ingest([said("early", timestamp="2026-03-02T01:00:00Z"), said("late", timestamp="2026-03-02T03:00:00Z")])

    found = client.get("/memory/query?since=2026-03-02T11:00:00+09:00").json()

    assert [result["content"] for result in found["results"]] == ["late"]


def test_odd_characters_are_accepted_and_the_same_string_finds_them(client, service):
    service.worker.start()
    odd = "boom\u0000 \ud83d"
    record = {"role": "tool_result", "text": odd, "command": odd, "tool": odd, "cwd": odd, "exit_code": 1}

    status = client.post("/memory/ingest?wait=30", content=json.dumps({"source": odd, "records": [record]})).json()

    assert status["status"] == "done"
    found = client.post("/memory/query", content=json.dumps({"query": odd, "source": odd})).json()
    assert [result["content"] for result in found["results"]] == ["boom\ufffd \ufffd"]
    assert client.get("/memory/query?query=boom%00+%ED%A0%BD").json()["count"] == 1


def test_fixes_are_filtered_by_tool_and_by_run(client, ingest):
    ingest(pushing(), ingest_id="a")
    ingest(installing(), ingest_id="b")

    def tools(query):
        return sorted(fix["tool"] for fix in client.get(f"/memory/fixes?{query}").json()["fixes"])

    queries = ["", "tool=git", "ingest_id=b", "ingest_id=b&tool=git", "ingest_id=none", "status=retired"]
    assert list(map(tools, queries)) == [["git", "python"], ["git"], ["python"], [], [], []]


def test_a_fix_is_written_judged_edited_and_erased(client):
    fix = {"id": "team/yaml", "tool": "python", "error": NO_MODULE.format("yaml"), "steps": ["pip install pyyaml"]}
    url = "/memory/items/team/yaml"

    written = client.post("/memory/fixes", json=fix)
    judged = client.post("/memory/outcomes", json={"outcome_id": "1", "memory_id": "team/yaml", "success": True})
    edited = client.patch(url, json={"status": "retired"})

    assert (written.status_code, judged.status_code, edited.status_code) == (201, 201, 200)
    item = client.get(url).json()
    assert (item, item["status"], len(item["versions"]), len(item["outcomes"])) == (edited.json(), "retired", 2, 1)
    assert (client.delete(url).status_code, client.get(url).status_code) == (204, 404)


def test_a_fix_is_kept_under_the_longest_names(client):
    """PostgreSQL refuses a long row in an index, unless it can compress it."""
    letters = [chr(code) for code in range(0x4E00, 0x9FA0)]
    project, tool = ("".join(random.Random(seed).choices(letters, k=limits.MAX_NAME_BYTES // 3)) for seed in (1, 2))
    tenant = {"x-tenant-id": random.Random(3).randbytes(limits.MAX_NAME_LENGTH // 2).hex()}
    asked = {"project": project, "tool": tool, "error": NO_MODULE.format("yaml")}

    written = client.post("/memory/fixes", json={**asked, "steps": ["pip install pyyaml"]}, headers=tenant)

    assert written.status_code == 201
    assert client.post("/memory/context", json=asked, headers=tenant).json()["matches"][0]["tier"] == 1


@pytest.mark.parametrize(
    ("operation", "sent"),
    [
        (operations.QUERY, {"query": "slow"}),
        (operations.CONTEXT, {"error": "slow " * 10_000}),
        (operations.RECORD_OUTCOME, {"memory_id": "slow", "success": True}),
    ],
    ids=["searches", "long errors", "writes"],
)
def test_an_error_is_answered_while_every_shared_thread_waits(client, service, monkeypatch, operation, sent):
    usual, began, may_end = service.use_cases[operation], threading.Event(), threading.Event()

    def slow(caller, request):
        if "slow" in str(request):
            began.set()
            assert may_end.wait(20), "the error waited for the others"
        return usual(caller, request)

    monkeypatch.setitem(service.use_cases, operation, slow)
    with ThreadPoolExecutor(60) as threads:
        others = threads.map(lambda _: client.post(operation.path, json=sent), range(60))
        began.wait()
        answers = [client.get("/memory/context", params={"error": NO_MODULE.format("yaml")}) for _ in range(5)]
        may_end.set()

    assert {answer.status_code for answer in answers} == {200}
    assert max(reply.status_code for reply in others) < 500
