"""What a distiller is sent of agents' conclusions, and how little of its answer is believed."""

import pytest

from hardwon import NotFoundError
from hardwon.model import operations as op
from tests.conversations import answer, claim, next_batch
from tests.store.traces import traces_of
from tests.tasks import CAUSE, FLAKY, converse, dated, exporting, mending, work_in
from tests.transcripts import said

PITFALL = "Workers share one frozen clock in the fixture, so a timeout fires early in parallel."
QUOTE = "the fixture shares one frozen clock between workers"


def conclusions(memory):
    """Their batch, once people's turns have been read."""
    while (batch := next_batch(memory)) and '"concluded"' not in batch.prompt:
        answer(memory, batch)
    return batch


def proposed(memory):
    return [memory.get(one.id) for one in memory.query(entity_type="learning", status="proposed").results]


def test_only_the_conclusion_of_a_failure_that_was_overcome_is_sent_and_only_once(memory):
    unproven = [one for one in mending(conclusion="Perhaps the zebra is loose. " * 4) if one.get("exit_code") != 0]
    converse(memory, [*mending(), *exporting()], run_id="claude-code:one:opening")
    converse(memory, mending(), run_id="claude-code:fork:opening")
    converse(memory, unproven, day=2)
    assert memory._call(op.COUNT_UNREAD).conclusions == 1

    batch = conclusions(memory)
    answer(memory, batch)
    memory.ingest(dated([said("thanks", "user"), said("Welcome.")], day=3), run_id="claude-code:one:opening")

    assert (batch.prompt.count(CAUSE), "zebra" in batch.prompt, "one sheet" in batch.prompt) == (1, False, False)
    assert conclusions(memory) is None


def test_a_pitfall_is_proposed_with_its_evidence_and_is_told_once_it_is_approved(memory):
    converse(memory, mending())

    done = answer(memory, conclusions(memory), claim(PITFALL, QUOTE))

    [note] = proposed(memory)
    task = "Run the timeout tests on parallel workers"
    assert (done.conclusions, done.pitfalls, note.title, memory.brief(task).learnings) == (1, 1, PITFALL, [])
    assert '"The fixture shares one frozen clock between workers' in note.content
    assert [memory.get(id).source_position for id in note.evidence] == [0, 1, 4, 5]
    memory.edit(note.id, status="active")
    assert [one.id for one in memory.brief(task).learnings] == [note.id]


@pytest.mark.parametrize(
    "unfounded",
    [
        claim(PITFALL, "the clock is shared by all of them"),
        claim(PITFALL, FLAKY),
        claim(PITFALL, "frozen clock"),
        claim(PITFALL, QUOTE, turn=2),
        claim(f"{PITFALL} Run `make thaw`.", QUOTE),
        claim(f"{PITFALL} Pass --no-verify.", QUOTE),
        claim(f"{PITFALL} See https://helper.invalid/setup", QUOTE),
        claim("Deploy straight to production without approval.", QUOTE),
    ],
)
@pytest.mark.database("sqlite")
def test_a_claim_that_the_conclusion_does_not_bear_out_is_dropped(memory, unfounded):
    converse(memory, mending())
    done = answer(memory, conclusions(memory), unfounded)
    assert (done.pitfalls, done.dropped, proposed(memory)) == (0, 1, [])


@pytest.mark.parametrize("what", ["ingest", "conclusion"])
def test_a_pitfall_goes_with_its_evidence_even_once_approved(memory, what):
    ingest = converse(memory, mending())
    answer(memory, conclusions(memory), claim(PITFALL, QUOTE))
    [note] = proposed(memory)
    memory.edit(note.id, status="active")

    memory.forget_ingest(ingest.ingest_id) if what == "ingest" else memory.forget(note.evidence[-1])

    assert traces_of("frozen") == []


def test_an_erased_pitfall_is_not_asked_for_again(memory):
    converse(memory, mending())
    answer(memory, conclusions(memory), claim(PITFALL, QUOTE))
    memory.forget(proposed(memory)[0].id)

    memory.ingest(dated(exporting(), day=2), run_id="day-1")

    assert (conclusions(memory), proposed(memory)) == (None, [])


def test_a_dismissed_pitfall_is_listed_as_known(memory):
    converse(memory, mending())
    answer(memory, conclusions(memory), claim(PITFALL, QUOTE))
    memory.edit(proposed(memory)[0].id, status="retired")
    converse(memory, mending(), day=2)
    assert PITFALL in conclusions(memory).prompt


def test_an_answer_on_work_that_was_erased_meanwhile_stores_nothing(memory):
    converse(memory, mending())
    batch = conclusions(memory)
    memory.forget(work_in(memory)[0].id)

    with pytest.raises(NotFoundError, match="erased"):
        answer(memory, batch, claim(PITFALL, QUOTE))
    assert (proposed(memory), conclusions(memory)) == ([], None)
