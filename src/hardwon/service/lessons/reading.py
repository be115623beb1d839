"""Find a run's turns, the plain lessons in them, and the quotes that agents have reported."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from hardwon.learn.words import digest
from hardwon.lessons.finishing_steps import finishing_steps
from hardwon.lessons.grounding import Grounds, quoted_in
from hardwon.lessons.plain_cases import plain_sayings
from hardwon.lessons.prompts import line_of
from hardwon.lessons.turns import Turn, TurnReader
from hardwon.model.lessons import NewLesson, Saying
from hardwon.service.kinds import Reading
from hardwon.service.lessons.filing import Filing
from hardwon.service.lessons.meanings import Meanings
from hardwon.store import claims, entities, ingests, records, sayings, turns

CLAIMS_WAIT = timedelta(days=7)


@dataclass
class _Bookmark:
    reader: TurnReader = field(default_factory=TurnReader)
    spoken: dict[int, Turn] = field(default_factory=dict)
    sayings: list[tuple[int, Saying, Saying | None]] = field(default_factory=list)
    """Each as it was found, and as it was checked."""


def read_turns(meanings: Meanings, reading: Reading) -> Callable[[Filing], set[int]]:
    """Do the slow part. What it returns stores the result, and gives the notes that changed."""
    run, mark = reading.run, reading.bookmarks.of(_Bookmark)
    spoken, grounds = mark.spoken, Grounds(run.run_id, reading.records, meanings.closeness)
    # A guard that names a command which nobody had run may be borne out by a later step.
    mark.sayings = [
        (at, saying, grounds.checked(at, saying) if checked and checked.guard != saying.guard else checked)
        for at, saying, checked in mark.sayings
    ]
    for turn in mark.reader.read(run.run_id, reading.records):
        spoken[at := turn.position] = turn
        mark.sayings += [(at, one, grounds.checked(at, one)) for one in (*plain_sayings(turn), *finishing_steps(turn))]
    found = [(at, checked) for at, _, checked in mark.sayings if checked]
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
    held = turns.states_of_run(connection, run.pk)
    if fresh := [turn for at, turn in spoken.items() if at not in held]:
        places, new = records.keys_at(connection, run.pk, [turn.position for turn in fresh]), []
        for turn in (turn for turn in fresh if turn.position in places):
            lineage = reading.origins[turn.position].lineage
            name = digest(
                lineage[-1] if lineage else reading.origins[turn.position].ingest_id, str(turn.at), turn.words
            )
            new.append(turns.NewTurn(places[turn.position], name, lineage, turn.at, len(line_of(999, turn)) + 1))
        turns.add(connection, run, new)
        held |= turns.states_of_run(connection, run.pk, since=fresh[0].position)
    return {at: record_pk for at, (record_pk, state) in held.items() if at in spoken and state != "erased"}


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
