"""A new user, who stands in a repository and has Claude Code alone."""

import os
import shutil

import pytest

from hardwon.hooks.asking import dismiss_answerer
from tests.cli.conftest import Mem
from tests.test_repositories import git


@pytest.fixture
def mem():
    return Mem()


@pytest.fixture(autouse=True)
def user(home, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("CLAUDE", "CODEX", "COPILOT", "GEMINI", "XDG_"))]:
        monkeypatch.delenv(name)
    (tmp_path / "user/.claude").mkdir(parents=True)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    (tmp_path / "bin/claude").touch(0o755)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    yield tmp_path / "user"
    dismiss_answerer()


@pytest.fixture
def repository(user):
    def make(name):
        git(user, "init", name)
        (user / name / "cart.py").write_text(name)
        git(user / name, "add", ".")
        git(user / name, "commit", "-m", f"Begin the {name}")
        git(user / name, "remote", "add", "origin", f"git@host.test:acme/{name}.git")
        return user / name

    return make


@pytest.fixture(autouse=True)
def shop(repository, monkeypatch):
    monkeypatch.chdir(folder := repository("shop"))
    return folder
