import pytest

from hardwon import Memory
from hardwon.learn.fixes.cautions import is_destructive
from tests.transcripts import failed, ran

HOOK = "error: the pre-commit hook rejected the change"


@pytest.mark.parametrize(
    "step", ["rm -rf build", "git reset --hard", "git push --force", "psql -c 'DROP TABLE a'", "kubectl delete pod a"]
)
def test_a_destructive_step_is_recognised(step):
    assert is_destructive(step)


@pytest.mark.parametrize("step", ["npm run confirm -- x", "git restore --staged a", "# edit a: remove `rm -r x`"])
def test_a_harmless_step_is_not(step):
    assert not is_destructive(step)


def test_the_tier_text_marks_a_destructive_step(memory):
    locked = failed("git add .", "fatal: Unable to create '.git/index.lock': File exists.")
    memory.ingest([locked, ran("rm .git/index.lock"), ran("git add .")])
    assert "Destructive" in memory.context(locked["text"], command="git add .").tier_1


def test_a_bypass_is_only_proposed(memory):
    memory.ingest([failed("git commit -m a", HOOK), ran("git commit -m a --no-verify", "1 file changed")])
    assert [fix.status for fix in memory.fixes().fixes] == ["proposed"]
    assert memory.context(HOOK, command="git commit -m a").matches == []


def test_users_extend_the_list_of_bypasses(monkeypatch):
    monkeypatch.setenv("MEM_BYPASSES", "--yolo")
    with Memory() as memory:
        memory.ingest([failed("ship app", "error: the change window is closed"), ran("ship app --yolo", "shipped")])
        assert [fix.status for fix in memory.fixes().fixes] == ["proposed"]
