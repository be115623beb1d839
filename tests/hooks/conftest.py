import os

import pytest

from hardwon.hooks.agents import agent_named
from hardwon.hooks.asking import dismiss_answerer
from hardwon.hooks.background.learning import learn
from hardwon.hooks.reacting import react
from tests.hooks.agent import Claude, git

AGENTS_OWN = ("CLAUDE_", "CODEX_", "GEMINI_", "COPILOT_", "XDG_CONFIG_HOME", "XDG_DATA_HOME")


@pytest.fixture(autouse=True)
def user(home, tmp_path, monkeypatch):
    """A user's folder of the test's own, and no process left behind."""
    for name in [name for name in os.environ if name.startswith(("GIT_", *AGENTS_OWN)) or name == "CI"]:
        monkeypatch.delenv(name)
    (tmp_path / "user").mkdir()
    settings = {"HOME": str(tmp_path / "user"), "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C", "MEM_HOOKS_TIMEOUT": "30"}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    yield tmp_path / "user"
    dismiss_answerer()


@pytest.fixture
def in_process(memory, monkeypatch):
    """The hooks ask `memory` itself and start no process, which is much quicker."""

    def ask(_, question, **fields):
        return getattr(memory, question)(**fields).model_dump(mode="json")

    monkeypatch.setattr("hardwon.hooks.asking.Asker.ask", ask)
    monkeypatch.setattr("hardwon.hooks.launching.launch", lambda _: learn())


@pytest.fixture
def checkout(tmp_path):
    """A real clone of the named project, on a new branch."""

    def clone(project, branch):
        origin, folder = tmp_path / f"{project}.git", tmp_path / f"{project}-{branch}"
        git("init", "--bare", origin, cwd=tmp_path)
        git("clone", origin, folder, cwd=tmp_path)
        git("checkout", "-b", branch, cwd=folder)
        git("commit", "--allow-empty", "-m", "Begin", cwd=folder)
        return folder

    return clone


@pytest.fixture
def claude(tmp_path, in_process):
    """Begin a conversation in a project's repository."""

    def begin(session="one", project="shop", *, quiet=False, exclude=(), keeps_transcript=True):
        (tmp_path / project / ".git").mkdir(parents=True, exist_ok=True)
        (tmp_path / project / ".git" / "HEAD").write_text("ref: refs/heads/main")

        def send(event):
            return react(agent_named("claude-code").read(event), quiet=quiet, exclude=exclude)

        return Claude(tmp_path / project, session, send, keeps_transcript)

    return begin
