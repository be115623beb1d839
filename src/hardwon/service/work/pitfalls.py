"""Hand a distiller the conclusions that it has not read, and propose the pitfalls that rest on them."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn.words import digest, shorten
from hardwon.lessons.answers import Claim, claims_in
from hardwon.model.access import Caller, Scope
from hardwon.model.distilling import Batch, BatchAnswer, BatchRequest, Distilled, NextBatch, Unread, UnreadFilter
from hardwon.model.fields import storable
from hardwon.model.notes import NewNote
from hardwon.model.pitfalls import CATEGORY
from hardwon.model.problems import NotFoundError
from hardwon.redaction import redact
from hardwon.service.access import must_contribute, read_scope
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.lessons.batches import Batches
from hardwon.service.lessons.batching import LEASE, in_batches
from hardwon.service.notes.kind import NoteKind
from hardwon.store import diagnoses, links, records
from hardwon.store.database import Database
from hardwon.store.diagnoses import StoredDiagnosis
from hardwon.work.pitfalls import FRAME_LENGTH, grounds_for, prompt_for

_PREFIX = "pitfalls_"
_SHARE = 0.85
"""Of a prompt's room. The rest is for the known pitfalls."""
_LOOKED_AT = 500
_KNOWN = 300
_TITLE_LENGTH = 160


class Distilling:
    """People's turns come first, and then the conclusions."""

    def __init__(self, database: Database, turns: Batches, notes: NoteKind, vectors: Vectors) -> None:
        self._database = database
        self._turns = turns
        self._notes = notes
        self._vectors = vectors

    def unread(self, caller: Caller, wanted: UnreadFilter) -> Unread:
        """How much a distiller would be sent."""
        turns, most = self._turns.unread(caller, wanted), wanted.most_characters
        with self._database.read() as connection:
            left = diagnoses.unread(connection, read_scope(caller, wanted.project))
            prompts = [_prompt(connection, caller, batch, most) for batch in _batches(left, most)]
        return Unread(
            turns=turns.turns,
            conclusions=len(left),
            calls=turns.calls + len(prompts),
            characters=turns.characters + sum(map(len, prompts)),
            first_prompt=turns.first_prompt or (prompts[0] if prompts and wanted.with_prompt else None),
        )

    def next(self, caller: Caller, wanted: BatchRequest) -> NextBatch:
        """The prompt for the oldest turns that no distiller has read, or else for the oldest conclusions."""
        if (turns := self._turns.next(caller, admit(wanted))).batch:
            return turns
        scope, now = read_scope(caller, wanted.project), datetime.now(UTC)
        with self._database.write(caller.tenant, wanted.project) as connection:
            free = diagnoses.free(connection, scope, wanted.reader, wanted.passed_over, now, _LOOKED_AT)
            if not (batch := next(_batches(free, wanted.most_characters), None)):
                return NextBatch(batch=None)
            diagnoses.lease(connection, [one.pk for one in batch], _id_of(batch), wanted.reader, now + LEASE)
            prompt = _prompt(connection, caller, batch, wanted.most_characters)
        return NextBatch(batch=Batch(id=_id_of(batch), project=batch[0].project, prompt=prompt, turns=len(batch)))

    def answer(self, caller: Caller, sent: BatchAnswer) -> Distilled:
        """Keep the lessons that quote a person and the pitfalls that quote a conclusion, and mark the batch as read."""
        if not sent.id.startswith(_PREFIX):
            return self._turns.answer(caller, sent)
        must_contribute(caller)
        with self._database.write(caller.tenant) as connection:
            batch, claims = _held(connection, caller, sent.id), claims_in(sent.answer)
            notes = [self._propose(connection, caller, one, at, claims) for at, one in enumerate(batch, start=1)]
            for one, note_pk in zip(batch, notes, strict=True):
                diagnoses.mark_read(connection, one, note_pk)
        self._vectors.embed(proposed := [pk for pk in notes if pk])
        return Distilled(conclusions=len(batch), pitfalls=len(proposed), dropped=len(claims) - len(proposed))

    def _propose(
        self, connection: sa.Connection, caller: Caller, one: StoredDiagnosis, number: int, claims: Sequence[Claim]
    ) -> int | None:
        """The first that holds. Its words come from this run alone, so they can go with it."""
        for claim in claims:
            statement = " ".join(redact(storable(claim.lesson)).split())
            cited = (citation.quote for citation in claim.said[:1] if citation.turn == number)
            if quote := next(filter(None, (grounds_for(statement, text, one.diagnosis) for text in cited)), None):
                pk = self._notes.write(connection, caller, one.project, _note(statement, quote, one))
                if links.targets_of(connection, pk, "evidence"):
                    return None
                places = records.places(connection, one.run_pk)
                links.add(connection, pk, "evidence", [places[at][0] for at in one.diagnosis.evidence if at in places])
                return pk
        return None


def _note(statement: str, quote: str, one: StoredDiagnosis) -> NewNote:
    title, told = shorten(statement, _TITLE_LENGTH), one.diagnosis
    grounds = f'On {told.at:%Y-%m-%d} an agent concluded: "{" ".join(quote.split())}" Its check passed: {told.check}'
    content = grounds if title == statement else f"{statement}\n{grounds}"
    return NewNote(kind="learning", title=title, content=content, category=CATEGORY)


def _prompt(connection: sa.Connection, caller: Caller, batch: Sequence[StoredDiagnosis], most: int) -> str:
    known = diagnoses.pitfalls(connection, Scope(caller.tenant, (batch[0].project,)), _KNOWN)
    return prompt_for([one.diagnosis for one in batch], known, most)


def _batches(left: Sequence[StoredDiagnosis], most: int) -> Iterator[list[StoredDiagnosis]]:
    return in_batches(left, lambda batch: sum(one.length for one in batch) <= _SHARE * (most - FRAME_LENGTH))


def _id_of(batch: Sequence[StoredDiagnosis]) -> str:
    return f"{_PREFIX}{digest(*(str(one.pk) for one in batch))[:16]}"


def _held(connection: sa.Connection, caller: Caller, id: str) -> list[StoredDiagnosis]:
    batch = diagnoses.of_batch(connection, read_scope(caller, None), id)
    if not batch or _id_of(batch) != id:
        raise NotFoundError(f"no batch waits under the id {redact(id)!r}: it was answered, or some of it was erased")
    return batch
