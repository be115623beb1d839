from datetime import UTC, datetime, timedelta

import pytest

from hardwon.model.problems import ConflictError, InvalidInputError
from hardwon.service.fixes import kind as fix_kind
from tests.transcripts import NO_MODULE, installing

NO_YAML = NO_MODULE.format("yaml")


@pytest.fixture
def fix(memory):
    memory.ingest(installing())
    return memory.fixes().fixes[0]


def offered(memory):
    return [match.id for match in memory.context(NO_YAML).matches]


def test_outcomes_move_confidence_both_ways(memory, fix):
    up = memory.outcome(fix.id, True, quality=0.9, note="fine")
    down = memory.outcome(fix.id, False)

    assert fix.confidence < up.confidence > down.confidence
    item = memory.get(fix.id)
    assert (item.confidence, item.fix.successes, item.fix.failures) == (down.confidence, 2, 1)
    assert [(one.success, one.quality, one.note) for one in item.outcomes] == [(False, None, None), (True, 0.9, "fine")]


def test_outcomes_decide_between_rival_fixes(memory, fix):
    memory.ingest(installing(remedy="uv add pyyaml"))
    first, second = offered(memory)

    memory.outcome(second, True)

    assert offered(memory) == [one.id for one in memory.fixes().fixes] == [second, first]
    assert memory.errors().errors[0].fix_id == second


def test_an_outcome_that_is_sent_again_counts_once(memory, fix):
    first, again = (memory.outcome(fix.id, False, outcome_id="try-1") for _ in range(2))

    assert first == again
    with pytest.raises(ConflictError, match="outcome_id"):
        memory.outcome(fix.id, True, outcome_id="try-1")
    assert len(memory.get(fix.id).outcomes) == 1


def test_evidence_takes_no_outcome(memory, fix):
    with pytest.raises(InvalidInputError, match="memory_id"):
        memory.outcome(memory.get(fix.id).evidence[0], True)


def test_a_fix_that_keeps_failing_is_no_longer_offered_until_a_person_approves_it(memory, fix):
    assert [memory.outcome(fix.id, False).status for _ in range(3)] == ["active", "active", "retired"]
    assert offered(memory) == []

    memory.edit(fix.id, status="active")

    assert offered(memory) == [fix.id]


def test_a_later_run_that_uses_a_fix_raises_its_confidence(memory, fix):
    memory.ingest(installing(), ingest_id="later")

    [used] = memory.fixes().fixes
    assert (used.id, used.successes) == (fix.id, 2)
    assert used.confidence > fix.confidence


def test_later_runs_that_try_a_fix_in_vain_retire_it_and_erasing_them_restores_it(memory, fix):
    ids = ["a", "b", "c"]
    memory.ingest_many({"ingest_id": id, "records": installing(works=False)} for id in ids)
    assert (offered(memory), memory.get(fix.id).fix.failures) == ([], 3)

    for id in ids:
        memory.forget_ingest(id)

    assert memory.fixes().fixes == [fix]


def test_failures_in_another_project_do_not_count(memory, fix):
    memory.ingest(installing(works=False), project="other")

    assert memory.fixes().fixes == [fix]


def test_a_success_that_is_dated_in_the_future_does_not_outweigh_failures(memory):
    memory.ingest({**record, "timestamp": "2999-01-01T00:00:00Z"} for record in installing())
    [fix] = memory.fixes().fixes

    assert [memory.outcome(fix.id, False).status for _ in range(3)][-1] == "retired"


def test_an_untouched_fix_loses_confidence_with_age(memory, service, fix, monkeypatch):
    class NextYear(datetime):
        @classmethod
        def now(cls, _):
            return datetime.now(UTC) + timedelta(days=365)

    monkeypatch.setattr(fix_kind, "datetime", NextYear)
    while service.worker.work_once():
        pass

    assert memory.get(fix.id).confidence < fix.confidence
