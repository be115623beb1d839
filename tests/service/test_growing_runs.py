import pytest

from hardwon.model.problems import ConflictError
from tests.transcripts import installing, ran, said


def run_of(memory):
    return [r.content for r in sorted(memory.query(entity_type="record").results, key=lambda r: r.source_position)]


def test_one_fix_spans_the_parts_of_a_run(memory):
    failure, *rest = installing()

    before = memory.ingest([failure], run_id="run", ingest_id="first")
    after = memory.ingest(rest, run_id="run", ingest_id="second")

    assert (before.learned.fixes, after.learned.fixes, memory.status().runs) == (0, 1, 1)
    [fix] = memory.fixes(ingest_id="first").fixes
    assert [(one.failed_at, one.fixed_by, one.confirmed_at) for one in fix.occurrences] == [(0, [1], 2)]


def test_runs_without_a_shared_id_stay_apart(memory):
    failure, *rest = installing()
    memory.ingest_many([{"records": [failure], "run_id": "one"}, {"records": rest, "run_id": "two"}])
    memory.ingest_many([{"records": [failure]}, {"records": rest}])

    assert memory.fixes().fixes == []


@pytest.mark.parametrize(
    "mark",
    [lambda at: {"source_position": at}, lambda at: {"timestamp": f"2026-03-02T09:00:0{at}Z"}],
    ids=["by position", "by time"],
)
def test_a_record_that_is_sent_again_is_kept_once(memory, mark):
    a, b, c = (said(text, **mark(at)) for at, text in enumerate("abc"))
    memory.ingest([a, b], run_id="run")
    memory.ingest([b, c], run_id="run")

    assert run_of(memory) == ["a", "b", "c"]


def test_a_whole_run_that_is_sent_again_adds_only_its_end(memory):
    memory.ingest(map(said, "ab"), run_id="run")
    memory.ingest(map(said, "abc"), run_id="run")

    assert run_of(memory) == ["a", "b", "c"]


def test_a_step_that_the_agent_repeats_is_a_new_record(memory):
    memory.ingest(map(said, "ab"), run_id="run")
    memory.ingest(map(said, "bc"), run_id="run")

    assert run_of(memory) == ["a", "b", "b", "c"]


def test_an_omitted_position_goes_on_after_those_that_were_given(memory):
    memory.ingest(map(said, "ab"), run_id="run")
    memory.ingest([said("b", source_position=1), said("c"), said("d", source_position=3), said("e")], run_id="run")

    assert {r.source_position: r.content for r in memory.query().results} == dict(enumerate("abcde"))


def test_other_content_at_a_stored_position_is_refused(memory):
    memory.ingest([said("a")], run_id="run")

    with pytest.raises(ConflictError, match=r"records\[1\].*source_position 0"):
        memory.ingest([said("b", source_position=1), said("x", source_position=0)], run_id="run")
    assert run_of(memory) == ["a"]


def test_a_fix_keeps_its_id_edits_and_outcomes_as_its_run_grows(memory):
    memory.ingest(installing(), run_id="run")
    [fix] = memory.fixes().fixes
    memory.edit(fix.id, steps=["uv add pyyaml"])
    memory.outcome(fix.id, True)

    memory.ingest([ran("ls", "app.py")], run_id="run")

    [grown] = memory.fixes().fixes
    assert (grown.id, grown.steps, grown.successes) == (fix.id, ["uv add pyyaml"], 1)


def with_a_gap(memory):
    """A run whose fix is read otherwise once position 2 arrives."""
    failure, remedy, confirmation = installing(remedy="pip install yaml-tools")
    late = [{**failure, "source_position": 2}, ran("pip install pyyaml", "Successfully installed", source_position=3)]
    memory.ingest([failure, remedy, {**confirmation, "source_position": 4}], run_id="run")
    [fix] = [fix for fix in memory.fixes().fixes if fix.steps == ["pip install yaml-tools"]]
    return fix, late


def test_a_fix_that_is_read_otherwise_keeps_its_id(memory):
    fix, late = with_a_gap(memory)

    memory.ingest(late, run_id="run")

    assert [(one.id, one.steps) for one in memory.fixes().fixes] == [(fix.id, ["pip install pyyaml"])]


def test_the_id_and_outcomes_of_a_fix_outlive_its_merging_into_another(memory):
    memory.ingest(installing())
    fix, late = with_a_gap(memory)
    memory.outcome(fix.id, True, note="worked")

    memory.ingest(late, run_id="run")

    [heir] = memory.fixes().fixes
    assert memory.get(fix.id).id == heir.id != fix.id
    assert [outcome.note for outcome in memory.get(heir.id).outcomes] == ["worked"]
