import subprocess
import sys

import pytest

from hardwon.connectors import statuses
from hardwon.connectors.workspace import Workspace

TWO_PROFILES = """
[profiles.shop]
project = "shop"
channel_prefix = "shop-"
aliases = { AIW_CHANNEL_PREFIX = "SHOP_PREFIX", AIW_PROJECT_PROFILE = ["OLD_PROFILE"] }
[profiles.billing]
project = "billing"
"""


def test_a_profile_is_picked_from_any_folder_of_the_workspace(workspace, monkeypatch, mem):
    (workspace.root / "hardwon.toml").write_text(TWO_PROFILES, encoding="utf-8-sig", newline="\r\n")
    (workspace.root / "src").mkdir()
    monkeypatch.chdir("src")
    assert "set AIW_PROJECT_PROFILE" in mem.refuses("sync")
    monkeypatch.setenv("OLD_PROFILE", "shop")
    assert (Workspace.find().root, Workspace.find().project) == (workspace.root, "shop")
    monkeypatch.setenv("AIW_PROJECT_PROFILE", "billing")
    assert Workspace.find().project == "billing"
    monkeypatch.setenv("AIW_PROJECT_PROFILE", "nope")
    assert "has shop, billing" in mem.refuses("sync")


def test_a_variable_beats_its_alias_which_beats_the_file(workspace, monkeypatch):
    (workspace.root / "hardwon.toml").write_text('default_profile = "shop"' + TWO_PROFILES)
    assert Workspace.find().channel_prefix == "shop-"
    monkeypatch.setenv("SHOP_PREFIX", "old-")
    assert Workspace.find().channel_prefix == "old-"
    monkeypatch.setenv("AIW_CHANNEL_PREFIX", "new-")
    assert Workspace.find().channel_prefix == "new-"


def test_channels_are_chosen_by_name_and_by_prefix(workspace, mattermost, monkeypatch):
    for channel in mattermost.channels:
        mattermost.say(channel, channel=channel)
    monkeypatch.setenv("AIW_CHANNEL_PREFIX", "shop-")
    workspace.sync()
    assert workspace.texts() == ["shop-dev"]
    workspace.connect("mattermost", channels=["~Shop-Leads", "random"])
    workspace.sync()
    assert workspace.texts() == ["shop-dev", "shop-leads"]
    workspace.connect("mattermost", channels=["typo"])
    assert "no channel 'typo'" in workspace.failure()


@pytest.mark.parametrize(
    ("name", "settings", "problem"),
    [
        ("slack", {"token": "never-shown"}, "unknown key 'token': the keys here are"),
        ("slack", {"url": "http://chat.invalid"}, "use https"),
        ("slack", {"url": "https://user:never-shown@chat.invalid"}, "no credentials"),
        ("irc", {}, "'mattermost', 'slack', 'teams', 'email'"),
        ('"../up"', {"kind": "slack"}, "should match pattern"),
        ("a b", {}, "cannot be read as TOML"),
    ],
)
def test_a_bad_config_is_refused_by_name(workspace, mem, name, settings, problem):
    workspace.connect(name, **settings)
    message = mem.refuses("sync", "--status")
    assert problem in message
    assert "never-shown" not in message


def test_without_a_workspace_there_is_no_status_and_nothing_to_sync(workspace, mem):
    assert statuses() == []
    assert "no connector is set up" in mem.refuses("sync")
    assert workspace.files() == {}


def test_the_status_needs_no_extra(workspace):
    code = "import sys; sys.modules['imap_tools'] = None; import hardwon.connectors as c; print(c.statuses())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"[]\n"
