import json
import os
import time

import pytest

from hardwon.connectors import statuses
from tests.servers.hardwon import Daemon

SECRET = "ghp_" + "aB3dE6gH9" * 4


def record(message, **others):
    standard = {"source": "mattermost", "channel": "shop-dev", "timestamp": "2026-03-02T09:00:00Z", "metadata": {}}
    return {**standard, "username": "developer", "message": message, "thread_id": None, **others}


@pytest.fixture
def prints(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_CMD", f"cat '{tmp_path}/printed'")

    def write(*lines):
        text = "".join((line if isinstance(line, str) else json.dumps(line)) + "\r\n" for line in lines)
        (tmp_path / "staged").write_text(text, encoding="utf-8-sig")
        (tmp_path / "staged").replace(tmp_path / "printed")

    return write


def test_a_command_needs_no_config_file_and_no_ids(workspace, prints):
    prints(record("one"), "", record("two"))
    assert [workspace.sync(), workspace.sync()] == [(2, 0, 0), (0, 0, 0)]
    assert sorted(workspace.texts()) == ["one", "two"]


def test_with_ids_it_can_edit_and_delete(workspace, prints):
    prints(record("one", id=1), record("two", metadata={"post_id": "b"}))
    workspace.sync()
    prints(record("uno", id=1), {"id": "b", "deleted": True})
    assert workspace.sync() == (0, 1, 1)
    assert workspace.texts() == ["uno"]


def test_it_replaces_the_built_in_fetch_and_the_prefix_filters_it(workspace, mattermost, prints, monkeypatch):
    monkeypatch.setenv("AIW_CHANNEL_PREFIX", "Shop-")
    prints(record("kept"), record("dropped", channel="random"))
    workspace.sync()
    assert (workspace.texts(), mattermost.requests) == (["kept"], [])


def test_no_secret_reaches_a_file_and_no_name_is_a_path(workspace, prints, tmp_path):
    metadata = {"deep": [{"password": "hunter2hunter2"}]}
    prints(record(f"use {SECRET}", id=SECRET, channel="../../../escaped", metadata=metadata))
    workspace.sync()
    stored = b"".join(workspace.files().values())
    assert SECRET.encode() not in stored
    assert b"hunter2" not in stored
    assert not list(tmp_path.rglob("*escaped*"))


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Logging in...", "line 2, column 1: not valid JSON"),
        ("3", "line 2: expected a JSON object"),
        ({"error": "unauthorised"}, "line 2: it has no `channel`"),
        (record("x", timestamp="yesterday"), "line 2: timestamp: write the time in ISO 8601"),
        (record(["x"]), "line 2: message:"),
    ],
)
def test_rubbish_spoils_the_whole_output(workspace, prints, memory, line, problem):
    prints(record("good"), line)
    assert problem in workspace.failure()
    assert (workspace.inbox(), memory.query("good").results) == ([], [])


def test_a_command_that_fails_or_hangs_stores_nothing(workspace, prints, tmp_path, monkeypatch):
    prints(record("good"))
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_CMD", f"cat '{tmp_path}/printed'; echo bad {SECRET} >&2; exit 3")
    assert workspace.failure().startswith("AIW_MATTERMOST_SYNC_CMD exited with 3: bad ")
    assert SECRET not in statuses()[0].error
    workspace.connect("mattermost", timeout_seconds=0.2)
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_CMD", f"cat '{tmp_path}/printed'; sleep 30")
    assert "timed out" in workspace.failure()
    assert workspace.inbox() == []


def test_the_interval_spaces_syncs_and_force_overrides_it(workspace, prints, mem, monkeypatch):
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_INTERVAL_MINUTES", "15")
    prints(record("one"))
    mem("sync")
    prints(record("two"))
    assert "not due before" in mem("sync").stdout
    assert workspace.texts() == ["one"]
    assert mem.json("sync", "--force")[0]["added"] == 1
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_INTERVAL_MINUTES", "soon")
    assert "write a number of minutes" in mem.refuses("sync")


def test_watching_outlives_a_failure(workspace, prints, monkeypatch):
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_INTERVAL_MINUTES", "0.001")
    prints("rubbish")
    with Daemon("sync", "--watch") as watcher:
        while "not valid JSON" not in watcher.log:
            assert watcher.poll() is None, watcher.log
            time.sleep(0.05)
        prints(record("one"))
        while not workspace.inbox():
            assert watcher.poll() is None, watcher.log
            time.sleep(0.05)


def test_a_deletion_finds_a_message_that_named_another_source(workspace, prints, memory):
    prints(record("one", id="a", source="team-chat"))
    workspace.sync()
    prints(record("two", id="b", source="team-chat"), {"id": "a", "deleted": True}, {"id": "b", "deleted": True})
    assert workspace.sync() == (0, 0, 1)
    assert (workspace.inbox(), memory.query(entity_type="message").results) == ([], [])


def test_messages_of_one_time_keep_their_order(workspace, prints):
    prints(record("first", id="c"), record("second", id="b"))
    workspace.sync()
    prints(record("third", id="a"))
    workspace.sync()
    assert workspace.texts() == ["first", "second", "third"]


def test_a_profile_needs_no_config_file_and_is_no_path(workspace, prints, mem, monkeypatch):
    prints(record("one"))
    monkeypatch.setenv("AIW_PROJECT_PROFILE", "shop")
    mem("sync")
    assert [file.name for file in workspace.root.glob("ai/inbox/*")] == ["shop.mattermost.jsonl"]
    monkeypatch.setenv("AIW_PROJECT_PROFILE", "../up")
    assert "cannot name a profile" in mem.refuses("sync")


def test_a_sync_that_is_terminated_takes_its_command_along(workspace, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pid")
    monkeypatch.setenv("AIW_MATTERMOST_SYNC_CMD", f"sleep 0.2; echo $$ > '{tmp_path}/pid'; exec sleep 30")
    with Daemon("sync") as syncing:
        pid = int((tmp_path / "pid").read_text())
    assert syncing.returncode
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
