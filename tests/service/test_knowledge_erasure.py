"""Neither an erased ingest nor a secret stays in a skill, a procedure or a note."""

import pytest

from hardwon import InvalidInputError, NotFoundError
from tests.store.traces import traces_of
from tests.transcripts import deploying, said

SECRET = "postgres://app:hunter2@db/x"
EDITS = [{"status": "active"}, {"status": "retired"}, {"title": "Ship it"}, {"steps": ["make ship"]}]


def teach(memory, way, word, ingest_id):
    stated = [said(f"SKILL: ship\n\nShip the {word}\n\nSteps:\n1. make {word}\n\nExamples:\n- {word}", "system")]
    memory.ingest(deploying(word) if way == "learned" else stated, source="skill:ops", ingest_id=ingest_id)
    return memory.skills().skills[0].id


@pytest.mark.parametrize("way", ["learned", "stated"])
@pytest.mark.parametrize("edit", EDITS, ids=str)
def test_a_skill_goes_with_its_only_ingest_but_for_steps_that_a_person_wrote(memory, way, edit):
    id = teach(memory, way, "zebra", "run-1")
    memory.edit(id, **edit)
    memory.outcome(id, True)

    memory.forget_ingest("run-1")

    assert traces_of("zebra") == []
    if "steps" in edit:
        assert [version.steps for version in memory.get(id).versions][-1] == ["make ship"]
    else:
        with pytest.raises(NotFoundError):
            memory.get(id)


@pytest.mark.parametrize("way", ["learned", "stated"])
@pytest.mark.parametrize("words", [["zebra", "cart"], ["cart", "zebra"]], ids=str)
def test_a_skill_is_worked_out_again_without_an_erased_ingest_old_versions_included(memory, way, words):
    id = teach(memory, way, words[0], words[0])
    memory.edit(id, title="Ship it")
    teach(memory, way, words[1], words[1])

    memory.forget_ingest("zebra")

    assert traces_of("zebra") == []
    assert "cart" in memory.get(id).content


def test_a_skill_that_two_ingests_state_outlives_either(memory):
    id = teach(memory, "stated", "cart", "first")
    teach(memory, "stated", "cart", "second")
    memory.forget_ingest("first")
    assert memory.procedure(id).status == "active"


def test_an_erased_note_or_procedure_takes_its_versions_and_outcomes_along(memory):
    note, procedure = memory.remember("Zebra", "Stripes", verified=True), memory.add_procedure("Feed the zebra")
    for id in (note.id, procedure.id):
        memory.edit(id, title="Horse")
        memory.outcome(id, True, note="zebra")
        memory.forget(id)
    assert traces_of("zebra") == []


def test_a_secret_in_any_field_is_stored_nowhere(memory):
    step = {"action": SECRET, "description": SECRET, "conditions": [SECRET]}
    parts = dict.fromkeys(["examples", "prerequisites", "precautions", "skills_required"], [SECRET])  # noqa: RUF024
    parts |= dict.fromkeys(["trigger", "outcome", "instructions"], SECRET)
    parts |= {"steps": [step, {**step, "conditions": SECRET}], "metadata": {SECRET: SECRET, "password": "hunter2"}}

    note = memory.remember(SECRET, SECRET, context=SECRET, category=SECRET)
    memory.edit(note.id, **dict.fromkeys(["title", "content", "context", "category"], f"now {SECRET}"))
    procedure = memory.add_procedure(SECRET, **parts)
    memory.revise_procedure(procedure.id, f"now {SECRET}", **parts)
    memory.edit(procedure.id, title=f"then {SECRET}", steps=[f"psql {SECRET}"])
    memory.put_skill("connect", SECRET, **parts)
    memory.outcome(skill="connect", success=True, note=SECRET)
    memory.ingest([said(f"SKILL: {SECRET}\n{SECRET}\nSteps:\n1. psql {SECRET}", "system")], source="skill:db")
    with pytest.raises(InvalidInputError, match="name: it holds what looks like a secret"):
        memory.put_skill(SECRET, "Connect")

    assert memory.skills().count == 3
    assert traces_of("hunter2") == []
