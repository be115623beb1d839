import pytest

ERROR = "fatal: detected dubious ownership in repository at '/srv/shop'"
FIX = "git config --global --add safe.directory /srv/shop"


@pytest.fixture
def solved(workspace, slack, mem):
    """The suggestion's ts, and the candidate's id."""
    asked = slack.say(f"`git pull` gives me\n```{ERROR}```")
    suggested = slack.say(f"`git gc` or `{FIX}`", user="U2", thread=asked)
    slack.say("the second one did it", thread=asked)
    mem("sync")
    return suggested, mem.json("promote")["candidates"][0]["id"]


def test_a_thread_is_advice_only_once_it_is_promoted(solved, mem):
    assert "safe.directory" not in mem("context", ERROR, "--json").stdout
    assert FIX in mem("promote").stdout
    assert "the second one did it" in mem("promote", solved[1], "--show").stdout
    assert "active fix" in mem("promote", solved[1]).stdout
    answer = mem("context", ERROR, "--command", "git pull").stdout
    assert FIX in answer
    assert "slack #shop-dev" in answer
    assert solved[1] in answer


def test_an_edit_in_chat_flags_the_memory(solved, slack, mem):
    fix = mem.json("promote", solved[1])
    slack.edit(solved[0], "do not do that")
    mem("sync")
    assert "edited" in mem.json("show", fix["id"])["needs_review"]


def test_dismissing_takes_it_off_the_list(solved, mem):
    mem("promote", solved[1], "--dismiss", "--show", exits=2)
    mem("promote", "--dismiss", exits=2)
    mem("promote", solved[1], "--dismiss")
    assert "No open candidates" in mem("promote").stderr
    assert solved[1] in mem("promote", "--state", "dismissed").stdout
