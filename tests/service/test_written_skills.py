"""Skills that people write, by name or in a record."""

import pytest

from hardwon import ConflictError, InvalidInputError
from tests.transcripts import said

STATED = "SKILL: rotate_certs\n\nRenew the certificates\n\nSteps:\n1. certbot renew\n2. {}"


def state(memory, last="nginx -s reload", source="skill:ops", **fields):
    return memory.ingest([said(STATED.format(last), "system")], source=source, **fields)


def test_a_record_from_a_skill_source_is_active_and_any_other_is_proposed(memory):
    assert state(memory, project="shop").learned.skills == 1
    state(memory, source="transcript:ci", project="lab")
    assert [(one.project, one.name) for one in memory.skills().skills] == [("shop", "rotate_certs")]
    assert memory.skill("rotate_certs", project="lab").status == "proposed"
    with pytest.raises(ConflictError, match="several projects"):
        memory.skill("rotate_certs")


def test_a_transcript_cannot_replace_a_skill_and_its_proposal_is_made_once(memory):
    state(memory)
    for number in range(3):
        state(memory, "reboot", source="transcript:ci", ingest_id=f"run-{number}")
    [proposal] = memory.procedures(status="proposed").procedures
    assert (proposal.name, proposal.version) == ("rotate_certs-2", 1)
    assert memory.skill("rotate_certs").steps == ["certbot renew", "nginx -s reload"]


@pytest.mark.parametrize("source", ["skill:ops", "transcript:ci"])
def test_stating_a_skill_again_changes_nothing(memory, source):
    state(memory)
    before = memory.procedures()
    for number in range(10):
        state(memory, source=source, ingest_id=f"run-{number}")
    assert memory.procedures() == before


def test_other_text_is_a_new_version_and_the_same_text_leaves_a_retired_skill_retired(memory):
    first = memory.put_skill("lint", "Lint it", steps=["ruff check"])
    second = memory.put_skill("lint", "Lint it", steps=["ruff check", "mypy"])
    memory.edit(first.id, status="retired")
    again = memory.put_skill("lint", "Lint it", steps=["ruff check", "mypy"])
    assert (second.id, second.version, again.version, again.status) == (first.id, 2, 3, "retired")


def test_uses_of_a_skill_are_counted_by_its_name(memory):
    state(memory)
    for success in (True, True, True, False):
        memory.outcome(skill="rotate_certs", success=success)
    [skill] = memory.skills().skills
    assert (skill.runs, skill.invocation_count, skill.success_rate) == (0, 4, 0.75)


def test_a_record_without_a_name_is_refused_and_stores_nothing(memory):
    with pytest.raises(InvalidInputError, match=r"records\[1\]: name: "):
        memory.ingest([said("Hello"), said("SKILL:\n\nRenew them", "system")], source="skill:ops")
    assert memory.status().records == 0


@pytest.mark.database("sqlite")
def test_a_skill_is_found_by_a_paraphrase_of_its_purpose(real_model, memory):
    memory.put_skill("rotate_certs", "Renew the TLS certificates before they expire", instructions="Run certbot.")
    memory.put_skill("changelog", "Summarise merged commits for a release", instructions="Read the log.")
    assert memory.procedures("our https cert is about to run out").procedures[0].name == "rotate_certs"
    assert memory.procedures("write up what changed in this version").procedures[0].name == "changelog"
