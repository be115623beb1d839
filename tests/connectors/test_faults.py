import subprocess
import sys
import time

import pytest

from hardwon.connectors import refresh, statuses
from hardwon.model.problems import UnavailableError
from tests.servers.chat import TOKEN

FAULTS = {
    "401": lambda: (401, f"bad token {TOKEN}", {}),
    "429": lambda: (429, "limit exceeded", {"Retry-After": 0}),
    "500": lambda: (500, "oops", {}),
    "timed out": lambda: time.sleep(1.5),
    "other than JSON": lambda: "<html>sign in</html>",
    "not understood": lambda: {"ok": True},
}


def everything(workspace, home):
    kept = {file: data for file, data in workspace.files().items() if not file.name.endswith("status.json")}
    return kept | {file: file.read_bytes() for file in home.iterdir() if file.is_file() and "shm" not in file.name}


@pytest.mark.parametrize(
    ("service", "fault"),
    [("slack", "500"), ("graph", "500"), ("graph", "401"), *(("mattermost", one) for one in FAULTS)],
)
def test_a_failure_on_page_three_records_its_status_and_nothing_else(workspace, home, request, service, fault):
    server, count = request.getfixturevalue(service), 450 if service == "mattermost" else 7
    if fault == "timed out":
        workspace.connect(service, timeout_seconds=1)
    server.say("before")
    workspace.sync()
    workspace.connect({"graph": "teams"}.get(service, service), history_days=100)
    for number in range(count):
        server.say(f"post {number}")
    before, [earlier], anchors = everything(workspace, home), statuses(), []

    def fail(path, query):
        anchors.extend({query.get("before")} - {None, *anchors})
        return (len(anchors) == 2 or "6" in (query.get("cursor"), query.get("$skiptoken"))) and FAULTS[fault]()

    server.fault = fail
    assert fault in workspace.failure()
    assert everything(workspace, home) == before
    [status] = statuses()
    assert (status.ok, status.last_success) == (False, earlier.last_success)
    assert not any(TOKEN.encode() in data for data in workspace.files().values())
    server.fault = lambda path, query: None
    assert workspace.sync() == (count, 0, 0)


@pytest.mark.parametrize("service", ["mattermost", "slack", "graph"])
@pytest.mark.parametrize("fault", [(502, "", {}), (503, "", {"Retry-After": 0}), (504, "", {}), "dropped"])
def test_a_fault_that_passes_is_outlasted_at_any_request(workspace, request, service, fault):
    server = request.getfixturevalue(service)
    server.say("hello")

    def fail_every_other(path, query):
        if len(server.requests) % 2 and fault == "dropped":
            raise ConnectionAbortedError
        return len(server.requests) % 2 and fault

    server.fault = fail_every_other
    assert workspace.sync() == (1, 0, 0)


def test_slacks_own_word_for_a_passing_fault_is_outlasted_and_a_refusal_is_not_repeated(workspace, slack):
    slack.say("hello")
    answers = [{"ok": False, "error": "internal_error"}, {"ok": False, "error": "invalid_auth"}]
    slack.fault = lambda path, query: answers and answers.pop()
    assert "invalid_auth" in workspace.failure()
    assert workspace.sync() == (1, 0, 0)


def test_the_others_go_on_and_the_exit_code_tells(workspace, mattermost, slack, mem, monkeypatch):
    monkeypatch.delenv("AIW_MATTERMOST_TOKEN")
    slack.say("hello")
    result = mem("sync", exits=1)
    assert result.stderr == "mem: mattermost: set AIW_MATTERMOST_TOKEN in the environment\n"
    assert result.stdout == "slack: 1 new, 0 edited, 0 deleted\n"
    assert "mattermost: failed at" in mem("sync", "--status", exits=1).stdout
    assert "slack: ok at" in mem("sync", "slack", "--status").stdout


def test_a_long_retry_after_holds_even_a_forced_sync(workspace, slack, mem):
    slack.fault = lambda path, query: (429, "", {"Retry-After": 900})
    assert "rate limited for 900 s" in workspace.failure()
    assert "not tried before" in mem.refuses("sync", "--force")
    assert len(slack.requests) == 1


def test_a_store_that_refuses_leaves_the_files_as_they_were(workspace, slack, memory, home, monkeypatch):
    slack.say("first")
    workspace.sync()
    slack.say("second")
    before = everything(workspace, home)

    def refuse(*_, **__):
        raise UnavailableError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(memory, "put_messages", refuse)
        assert workspace.failure() == "the disk is full"
    assert everything(workspace, home) == before
    assert workspace.sync() == (1, 0, 0)


def test_two_syncs_at_once_take_turns(workspace, slack, memory):
    for number in range(9):
        slack.say(f"post {number}")
    slack.fault = lambda path, query: time.sleep(0.1)
    with subprocess.Popen([sys.executable, "-m", "hardwon", "sync", "--force"], stdout=subprocess.PIPE) as other:
        while not slack.requests and other.poll() is None:
            time.sleep(0.01)
        [own] = refresh(memory)
        assert other.stdout.read() == b"slack: 9 new, 0 edited, 0 deleted\n"
    assert (own.ok, own.added) == (True, 0)
    assert [path for path, *_ in slack.requests].index("/auth.test", 1) == 6
    assert workspace.texts() == [f"post {number}" for number in range(9)]
