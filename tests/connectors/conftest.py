import json
import os

import pytest

from hardwon.connectors import refresh, schedule
from hardwon.connectors.live import teams
from hardwon.network import retrying
from tests.cli.conftest import Mem
from tests.servers import chat


class Workspace:
    def __init__(self, root, memory):
        self.root, self._memory, self._tables = root, memory, {}

    def connect(self, name, **settings):
        """Add a connector to the profile, or change one."""
        self._tables.setdefault(name, {}).update(settings)
        lines = ["[profiles.shop]", 'project = "shop"']
        for own, table in self._tables.items():
            lines += [f"[profiles.shop.connectors.{own}]", *(f"{key} = {json.dumps(table[key])}" for key in table)]
        (self.root / "hardwon.toml").write_text("\n".join(lines))

    def sync(self):
        """What was added, updated and deleted."""
        [result] = refresh(self._memory)
        assert result.outcome == "synced", result
        return result.added, result.updated, result.deleted

    def failure(self):
        [result] = refresh(self._memory)
        assert result.outcome == "failed"
        return result.error

    def inbox(self):
        files = sorted(self.root.glob("ai/inbox/*"))
        return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    def texts(self):
        return [one["message"] for one in self.inbox()]

    def files(self):
        return {file: file.read_bytes() for file in self.root.rglob("*") if file.is_file()}


@pytest.fixture
def workspace(tmp_path, monkeypatch, memory):
    for name in [name for name in os.environ if name.startswith("AIW_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(retrying, "FIRST_WAIT", 0)
    (root := tmp_path / "workspace").mkdir()
    monkeypatch.chdir(root)
    return Workspace(root, memory)


@pytest.fixture
def mem():
    return Mem()


@pytest.fixture
def mattermost(workspace, monkeypatch):
    monkeypatch.setenv("AIW_MATTERMOST_TOKEN", chat.TOKEN)
    with chat.Mattermost() as server:
        workspace.connect("mattermost", url=server.url, team="shop")
        yield server


@pytest.fixture
def slack(workspace, monkeypatch):
    monkeypatch.setenv("AIW_SLACK_TOKEN", chat.TOKEN)
    with chat.Slack() as server:
        workspace.connect("slack", url=server.url)
        yield server


@pytest.fixture
def paced_graph(workspace, monkeypatch):
    monkeypatch.setenv("AIW_TEAMS_CLIENT_SECRET", chat.TOKEN)
    with chat.Graph() as server:
        ids = {"tenant_id": "tenant", "client_id": "app", "team_id": "team"}
        workspace.connect("teams", url=f"{server.url}/v1.0", login_url=server.url, **ids)
        yield server


@pytest.fixture
def graph(paced_graph, monkeypatch):
    """Without Microsoft's pauses and polling terms."""
    monkeypatch.setattr(teams, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(schedule, "_TERMS", {})
    return paced_graph
