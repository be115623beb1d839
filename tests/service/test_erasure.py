import pytest

from hardwon.model.problems import NotFoundError
from tests.store.traces import traces_of
from tests.transcripts import NO_MODULE, installing, pushing, ran, said


def test_an_erased_word_is_in_no_table_and_no_file_and_other_projects_are_whole(memory):
    memory.ingest(pushing(), project="other")
    others = memory.fixes(), memory.errors(), memory.query("upstream").results[0].id
    in_vain = installing("zebra", "pip install zebra-7731-old", works=False)
    records = [*in_vain[:2], *installing("zebra", "pip install zebra-7731")]
    records += [ran(f"echo zebra-7731 {number}", "zebra-7731 " * number, cwd="/zebra") for number in range(245)]
    memory.ingest(records, project="shop", ingest_id="zebra-7731", run_id="zebra-7731", source="zebra-7731")
    [fix] = memory.fixes(project="shop").fixes
    memory.edit(fix.id, steps=["uv add zebra-7731"])
    memory.outcome(fix.id, True, note="zebra-7731 did it")
    assert {"entities", "records", "misses", "versions", "outcomes", "vectors"} <= set(traces_of("zebra"))

    memory.forget_ingest("zebra-7731")

    assert traces_of("zebra") == []
    assert (memory.fixes(), memory.errors(), memory.query("upstream").results[0].id) == others
    assert (memory.status().projects, memory.status().runs) == (["other"], 1)


def test_a_fix_that_other_runs_support_is_worked_out_again_with_its_old_versions(memory):
    in_vain = installing(remedy="pip install zebra", works=False)
    memory.ingest([*in_vain[:2], *installing()], ingest_id="zebra", source="zebra")
    memory.ingest(installing(), ingest_id="kept")
    [fix] = memory.fixes().fixes
    memory.edit(fix.id, status="active")
    assert fix.did_not_help == ["pip install zebra"]

    memory.forget_ingest("zebra")

    [left] = memory.fixes().fixes
    assert (left.id, left.successes, left.did_not_help) == (fix.id, 1, [])
    assert traces_of("zebra") == []


def test_an_erased_run_can_be_sent_again(memory):
    memory.ingest(pushing(), ingest_id="run")
    memory.forget_ingest("run")

    with pytest.raises(NotFoundError):
        memory.forget_ingest("run")
    assert memory.ingest(pushing(), ingest_id="run").learned.fixes == 1


def test_erasing_one_record_takes_the_fix_that_needs_it(memory):
    memory.ingest(installing(remedy="pip install zebra"), ingest_id="run")
    [remedy] = memory.query("zebra", entity_type="record").results

    memory.forget(remedy.id)

    assert (memory.fixes().fixes, memory.ingest_status("run").records) == ([], 2)
    assert traces_of("zebra") == []


def test_an_erased_fix_stays_erased_as_its_run_grows_but_a_new_run_teaches_it(memory):
    memory.ingest(installing(), run_id="run")
    [fix] = memory.fixes().fixes

    memory.forget(fix.id)
    memory.ingest([said("done")], run_id="run")

    assert (memory.fixes().fixes, memory.status().records) == ([], 4)
    with pytest.raises(NotFoundError):
        memory.get(fix.id)
    assert memory.ingest(installing()).learned.fixes == 1


def test_an_erased_fix_does_not_block_the_records_that_later_take_its_place(memory):
    memory.ingest([said("begin")], run_id="run")
    memory.ingest(installing(), run_id="run", ingest_id="part")
    memory.forget(memory.fixes().fixes[0].id)
    memory.forget_ingest("part")

    assert memory.ingest(installing("cv2", "pip install opencv-python"), run_id="run").learned.fixes == 1


def test_an_erased_written_fix_leaves_nothing(memory):
    memory.add_fix(NO_MODULE.format("zebra"), ["pip install zebra"], id="zebra")
    memory.edit("zebra", steps=["uv add zebra"])

    memory.forget("zebra")

    assert traces_of("zebra") == []


def test_a_record_that_two_ingests_sent_stays_until_both_are_erased(memory):
    records = [{**record, "source_position": at} for at, record in enumerate(installing())]
    memory.ingest(records, run_id="run", ingest_id="zebra", source="zebra")
    memory.ingest(records, run_id="run", ingest_id="second")

    memory.forget_ingest("zebra")

    assert [one.ingest_id for one in memory.fixes().fixes[0].occurrences] == ["second"]
    assert traces_of("zebra") == []
    memory.forget_ingest("second")
    assert (memory.status().records, memory.status().fixes) == (0, 0)
