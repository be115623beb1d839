"""Real git, and a real process for each event."""

import json
import subprocess

import pytest

from hardwon.hooks.teaching import HOW
from tests.hooks.agent import MEM, Claude, await_learning, through_a_process


@pytest.fixture(params=["embedded", "service"])
def either_way(request, serving, monkeypatch):
    if request.param == "embedded":
        yield
        return
    with serving() as (url, _):
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        yield


def test_a_fix_from_one_repository_is_adapted_in_a_clone_and_in_another(either_way, checkout):
    first = Claude(checkout("shop", "cart"), "first", through_a_process)
    assert first.fire("SessionStart", source="startup") == HOW
    assert first.prompt("Publish the branch") == ""
    assert first.really("git push") == ""
    assert first.really("git push -u origin cart") == ""
    first.stop()
    await_learning()

    second = Claude(checkout("shop", "login"), "second", through_a_process)
    assert "git push -u origin login" in second.really("git push")
    second.really("git push -u origin login")
    second.stop()
    await_learning()
    [entry] = json.loads(subprocess.check_output([*MEM, "hooks", "log", "--json"]))["shown"]
    assert (entry["kind"], entry["project"], entry["followed"]) == ("fix", "shop", "worked")
    assert "no upstream branch" in entry["title"]

    unrelated = Claude(checkout("blog", "feed"), "third", through_a_process)
    assert "git push -u origin feed" in unrelated.really("git push 2>&1 | tail")


def test_the_same_through_mem_run(either_way, checkout):
    def run(folder, *command):
        return subprocess.run([*MEM, "run", "--", *command], cwd=folder, capture_output=True, text=True)

    first = checkout("shop", "cart")
    failure = run(first, "git", "push")
    assert (failure.returncode, "[hardwon]" in failure.stderr) == (128, False)
    assert run(first, "git", "push", "-u", "origin", "cart").returncode == 0
    await_learning()

    for project, branch in (("shop", "login"), ("blog", "feed")):
        failure = run(checkout(project, branch), "git", "push")
        assert (failure.returncode, failure.stdout) == (128, "")
        own, _, advice = failure.stderr.partition("[hardwon]")
        assert f"The current branch {branch} has no upstream branch" in own
        assert f"git push -u origin {branch}" in advice
    await_learning()
