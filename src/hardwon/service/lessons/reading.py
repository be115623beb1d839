"""Find a run's turns, the plain lessons in them, and the quotes that agents have reported."""

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime, timedelta

from hardwon.learn.words import digest
from hardwon.lessons.finishing_steps import finishing_steps
from hardwon.lessons.grounding import Grounds, quoted_in
from hardwon.lessons.plain_cases import plain_sayings
from hardwon.lessons.prompts import line_of
from hardwon.lessons.turns import Turn, turns_in
from hardwon.model.lessons import NewLesson, Saying
from hardwon.service.kinds import Reading
from hardwon.service.lessons.filing import Filing
from hardwon.service.lessons.meanings import Meanings
from hardwon.store import claims, entities, ingests, records, sayings, turns

CLAIMS_WAIT = timedelta(days=7)


def read_turns(meanings: Meanings, reading: Reading) -> Callable[[Filing], set[int]]:
    """Do the slow part. What it returns stores the result, and gives the notes that changed."""
    run = reading.run
    spoken = {turn.position: turn for turn in turns_in(run.run_id, reading.records)}
    grounds = Grounds(run.run_id, reading.records, meanings.closeness)
    found = [
        (position, checked)
        for position, turn in spoken.items()
        for saying in (*plain_sayings(turn), *finishing_steps(turn))
        if (checked := grounds.checked(position, saying))
    ]
    if found:
        meanings.warm()

    def keep(filing: Filing) -> set[int]:
        connection = filing.connection
        if reading.is_erasure:
            filing.settle_all(sayings.notes_flagged(connection, filing.scope))
        if not spoken:
            return filing.changed
        teaching = ingests.teaching(connection, run.pk)
        trust = {at: teaching[id] for at in spoken if (id := reading.origins[at].ingest_id) in teaching}
        places = _store_turns(filing, reading, {at: spoken[at] for at in trust})
        wanted = [(places[at], saying, trust[at]) for at, saying in found if at in places]
        _replace_plain_sayings(filing, run.pk, wanted)
        for at, waiting in _claimed(filing, {at: spoken[at] for at in places}):
            if saying := grounds.checked(at, saying_of(waiting.claim)):
                file_claim(filing, places[at], saying, waiting.claim, is_trusted=trust[at] and waiting.is_trusted)
        return filing.changed

    return keep


def saying_of(claim: NewLesson) -> Saying:
    return Saying(finder="agent", quote=claim.quote, statement=" ".join(claim.lesson.split()), guard=claim.guard)


def file_claim(filing: Filing, record_pk: int, saying: Saying, claim: NewLesson, *, is_trusted: bool) -> int | None:
    old = entities.find(filing.connection, filing.tenant, claim.supersedes) if claim.supersedes else None
    return filing.file(record_pk, saying, is_trusted=is_trusted, reverses=old.pk if old else None)


def _store_turns(filing: Filing, reading: Reading, spoken: Mapping[int, Turn]) -> dict[int, int]:
    """Returns the key of each that may still teach, by its position."""
    run, connection = reading.run, filing.connection
    held = {turn.position: turn for turn in turns.of_run(connection, run.pk)}
    if fresh := [turn for at, turn in spoken.items() if at not in held]:
        places, new = records.places(connection, run.pk), []
        for turn in (turn for turn in fresh if turn.position in places):
            lineage = reading.origins[turn.position].lineage
            name = digest(
                lineage[-1] if lineage else reading.origins[turn.position].ingest_id, str(turn.at), turn.words
            )
            new.append(turns.NewTurn(places[turn.position][0], name, lineage, turn.at, len(line_of(999, turn)) + 1))
        turns.add(connection, run, new)
        held = {turn.position: turn for turn in turns.of_run(connection, run.pk)}
    return {at: turn.record_pk for at, turn in held.items() if at in spoken and turn.state != "erased"}


def _replace_plain_sayings(filing: Filing, run_pk: int, wanted: list[tuple[int, Saying, bool]]) -> None:
    held = {(one.record_pk, one.saying): one for one in sayings.of_run(filing.connection, run_pk)}
    for record_pk, saying, is_trusted in wanted:
        if not held.pop((record_pk, saying), None):
            filing.file(record_pk, saying, is_trusted=is_trusted)
    if unsaid := [one for one in held.values() if one.saying.finder in ("rule", "habit")]:
        filing.withdraw(unsaid)


def _claimed(filing: Filing, spoken: Mapping[int, Turn]) -> Iterator[tuple[int, claims.StoredClaim]]:
    """Each claim whose quote is in one of these turns, taken off the list, with the position of the last such."""
    if waiting := claims.waiting(filing.connection, filing.scope):
        claims.drop_older(filing.connection, filing.scope, datetime.now(UTC) - CLAIMS_WAIT)
    for one in waiting:
        at = max((at for at, turn in spoken.items() if quoted_in(turn.words, one.claim.quote)), default=None)
        if at is not None and claims.take(filing.connection, [one.pk]):
            yield at, one
