import pytest

from hardwon.model.problems import ConflictError, InvalidInputError
from tests.transcripts import NO_MODULE, installing

NO_YAML = NO_MODULE.format("yaml")


def test_a_written_fix_is_offered_at_once_and_says_that_it_is_unconfirmed(memory):
    fix = memory.add_fix(NO_YAML, ["pip install pyyaml"], tool="python")

    answer = memory.context(NO_YAML, command="python other.py")

    assert [(match.tier, match.id, match.successes) for match in answer.matches] == [(1, fix.id, 0)]
    assert "no run has confirmed" in answer.tier_1
    assert [result.id for result in memory.query("pyyaml").results] == [fix.id]


def test_writing_a_fix_twice_makes_one_fix_of_one_version(memory):
    first, again = (memory.add_fix(NO_YAML, ["pip install pyyaml"], id="yaml") for _ in range(2))
    unnamed = memory.add_fix(NO_YAML, ["pip install pyyaml"])

    assert first.id == again.id == unnamed.id == "yaml"
    assert len(memory.get("yaml").versions) == 1
    with pytest.raises(ConflictError, match="id"):
        memory.add_fix(NO_YAML, ["uv add pyyaml"], id="yaml")


@pytest.mark.parametrize("tool", ["python", None])
def test_a_run_that_uses_a_written_fix_confirms_it(memory, tool):
    written = memory.add_fix(NO_YAML, ["pip install pyyaml"], tool=tool)

    memory.ingest(installing())

    [fix] = memory.fixes().fixes
    assert (fix.id, fix.successes) == (written.id, 1)
    assert fix.confidence > written.confidence


@pytest.mark.parametrize("tool", ["python", None])
def test_writing_a_fix_that_was_learned_keeps_its_record(memory, tool):
    memory.ingest(installing())
    [learned] = memory.fixes().fixes

    written = memory.add_fix(NO_YAML, ["pip install pyyaml"], tool=tool, id="mine")

    assert (written.id, written.successes, memory.get("mine").id) == (learned.id, 1, learned.id)


def test_a_run_that_tries_a_written_fix_in_vain_counts_against_it(memory):
    written = memory.add_fix(NO_YAML, ["pip install yaml"])

    memory.ingest(installing(remedy="pip install yaml", works=False))

    [fix] = memory.fixes().fixes
    assert fix.failures == 1
    assert fix.confidence < written.confidence


def test_a_written_fix_outlives_the_runs_that_confirmed_it(memory):
    memory.add_fix(NO_YAML, ["pip install pyyaml"], tool="python")
    before = memory.fixes(), memory.query()
    memory.ingest([{**record, "timestamp": "2026-03-02T09:00:00Z"} for record in installing()], ingest_id="run")

    memory.forget_ingest("run")

    assert (memory.fixes(), memory.query()) == before


def test_a_fix_needs_an_error_and_steps_that_say_something(memory):
    for error, steps, field in [(" ", ["ls"], "error"), (NO_YAML, [], "steps"), (NO_YAML, [" \n"], "steps")]:
        with pytest.raises(InvalidInputError, match=field):
            memory.add_fix(error, steps)

    assert memory.status().fixes == 0
