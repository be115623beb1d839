"""A fix that was shown and then tried counts once."""

import pytest

from hardwon.hooks import log
from hardwon.model.access import Caller
from hardwon.model.showings import CaseFilter
from tests.transcripts import NO_MODULE, NO_UPSTREAM, installing, pushing

NO_YAML, LOGIN = NO_MODULE.format("yaml"), NO_UPSTREAM.format("login")


def taught(memory, records):
    memory.ingest(records, project="shop")
    return memory.fixes().fixes[0].id


def record_of(memory, id):
    item = memory.get(id)
    return item.fix.successes, item.fix.failures, len(item.outcomes)


def followed():
    return [entry.followed for entry in log.read()]


@pytest.mark.parametrize("keeps_transcript", [True, False])
@pytest.mark.parametrize(("works", "record"), [(True, (2, 0, 0)), (False, (1, 1, 0))])
def test_what_the_run_itself_counts_gets_no_outcome_too(claude, memory, works, record, keeps_transcript):
    id, agent = taught(memory, installing()), claude(keeps_transcript=keeps_transcript)
    assert agent.bash("python app.py", NO_YAML, 1)
    agent.bash("python -m pip install -q PyYAML 2>&1 | tail -1", "Successfully installed")
    agent.bash("python app.py", *(("ready",) if works else (NO_YAML, 1)))
    agent.stop()
    agent.stop()
    assert record_of(memory, id) == record
    assert followed() == ["worked" if works else "failed"]


def test_an_adapted_fix_counts_once_for_each_conversation_that_tries_it(claude, memory):
    id, agents = taught(memory, pushing()), {"login": claude("one"), "feed": claude("two", project="blog")}
    for branch, agent in agents.items():
        assert agent.bash("git push", NO_UPSTREAM.format(branch), 128)
    for branch, agent in agents.items():
        agent.bash(f"git push --set-upstream origin {branch}", f"* [new branch] {branch} -> {branch}")
        agent.stop()
        agent.stop()
    assert record_of(memory, id) == (3, 0, 1)


def test_a_fix_can_be_followed_a_turn_later_and_its_text_does_not_wait_on_disk(claude, memory, home):
    id, agent = taught(memory, pushing()), claude()
    agent.bash("git push", LOGIN, 128)
    assert followed() == ["pending"]
    agent.stop()
    assert (followed(), record_of(memory, id)) == (["no"], (1, 0, 0))
    assert not [file for file in (home / "hooks").rglob("*") if file.is_file() and b"login" in file.read_bytes()]
    agent.bash("git push -u origin login", "* [new branch] login -> login")
    agent.stop()
    assert (followed(), record_of(memory, id)) == (["worked"], (2, 0, 0))


def test_the_agents_own_report_is_not_repeated(claude, memory):
    id, agent = taught(memory, pushing()), claude(project="blog")
    agent.bash("git push", LOGIN, 128)
    agent.bash("git push -u origin login", "* [new branch] login -> login")
    memory.outcome(id, True)
    agent.stop()
    assert record_of(memory, id) == (2, 0, 1)


@pytest.mark.parametrize(
    ("commands", "verdict"), [(["apt install python3-yaml", "python app.py"], "no"), (["pip install pyyaml"], "tried")]
)
def test_another_remedy_or_an_unchecked_one_is_no_outcome(claude, memory, commands, verdict):
    id, agent = taught(memory, installing()), claude()
    agent.bash("python app.py", NO_YAML, 1)
    for command in commands:
        agent.bash(command, "done")
    agent.stop()
    assert (followed(), record_of(memory, id)) == ([verdict], (1, 0, 0))


def test_a_fix_that_was_erased_meanwhile_holds_nothing_up(claude, memory, home):
    id, agent = taught(memory, pushing()), claude()
    agent.bash("git push", LOGIN, 128)
    memory.forget(id)
    agent.stop()
    assert not list(home.glob("hooks/*/spool/*/*"))


@pytest.mark.parametrize("keeps_transcript", [True, False])
def test_what_was_shown_reaches_the_overview_with_its_outcome(claude, memory, service, keeps_transcript):
    id, agent = taught(memory, installing()), claude(keeps_transcript=keeps_transcript)
    assert agent.bash("python app.py", NO_YAML, 1)
    agent.bash("pip install pyyaml", "Successfully installed")
    agent.bash("python app.py", "ready")
    agent.stop()
    [case], _ = service.effects.cases(Caller(), CaseFilter(project="shop"))
    assert (case.memory.id, case.followed, case.characters) == (id, "worked", log.read()[0].characters)
