from concurrent.futures import ThreadPoolExecutor

import pytest

from hardwon.model.problems import ConflictError, InvalidInputError, NotFoundError
from tests.transcripts import NO_UPSTREAM, failed, installing, pushing, said


def test_a_run_is_learned_and_answers_its_error(memory):
    status = memory.ingest(pushing(), ingest_id="run-41")

    assert (status.status, status.records, status.learned.fixes, status.project) == ("done", 3, 1, "default")
    [match] = memory.context(NO_UPSTREAM.format("cart"), tool="git").matches
    assert (match.tier, match.steps) == (1, ["git push -u origin cart"])
    [occurrence] = memory.fixes().fixes[0].occurrences
    assert dict(occurrence) == {"ingest_id": "run-41", "failed_at": 1, "fixed_by": [2], "confirmed_at": 2}


def test_a_retry_gives_the_same_ids_with_the_current_status(memory):
    first = memory.ingest(pushing(), wait=False)
    memory.ingest_status(first.ingest_id, wait=30)

    again = memory.ingest(pushing(), wait=False)

    assert (again.ingest_id, again.job_id) == (first.ingest_id, first.job_id)
    assert (first.status, again.status) == ("pending", "done")
    assert memory.status().records == 3


def test_other_content_under_a_stored_id_is_refused(memory):
    memory.ingest([said("one")], ingest_id="run")

    with pytest.raises(ConflictError, match="ingest_id"):
        memory.ingest([said("two")], ingest_id="run")
    assert [result.content for result in memory.query().results] == ["one"]


def test_twenty_racing_posts_make_one_job_and_one_occurrence(memory):
    with ThreadPoolExecutor(20) as pool:
        statuses = list(pool.map(lambda _: memory.ingest(pushing(), ingest_id="run"), range(20)))

    assert len({status.job_id for status in statuses}) == 1
    [fix] = memory.fixes().fixes
    assert (fix.successes, len(fix.occurrences), memory.status().jobs["done"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("last", "refusal"),
    [
        ({"records": [said("hi", "robot")]}, InvalidInputError),
        ({"ingest_id": "a", "records": pushing()}, ConflictError),
    ],
)
def test_a_batch_is_stored_whole_or_not_at_all(memory, last, refusal):
    with pytest.raises(refusal):
        memory.ingest_many([{"ingest_id": "a", "records": installing()}, last])

    assert (memory.status().runs, memory.status().records) == (0, 0)
    with pytest.raises(NotFoundError):
        memory.ingest_status("a")


def test_a_run_that_failed_still_teaches_its_fixes(memory):
    status = memory.ingest([*pushing(), failed("make", "make: *** No rule to make target 'all'.")], success=False)

    assert status.learned.fixes == 1


def test_a_blank_command_keeps_an_outputs_first_line_from_being_read_as_one(memory):
    memory.ingest([said("git push\nfatal: no remote", "tool_result", command=command) for command in (None, "")])

    assert [result.tool for result in memory.query().results] == [None, "git"]


def test_positions_are_kept_unless_they_repeat(memory):
    memory.ingest([said("b", source_position=20), said("a", source_position=10)], project="given")
    memory.ingest([said("a", source_position=0), said("b", source_position=0)], project="zeros")

    assert {(r.project, r.content): r.source_position for r in memory.query().results} == {
        ("given", "a"): 10,
        ("given", "b"): 20,
        ("zeros", "a"): 0,
        ("zeros", "b"): 1,
    }
