"""Hand a distiller the turns that it has not read, and keep what its answer can be shown to rest on."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn.words import digest
from hardwon.lessons.answers import Claim, claims_in
from hardwon.lessons.prompts import FRAME_LENGTH, HEADING_LENGTH, label_of, prompt_for
from hardwon.model.access import Caller
from hardwon.model.distilling import Batch, BatchAnswer, BatchRequest, Distilled, NextBatch, Unread, UnreadFilter
from hardwon.model.fields import storable
from hardwon.model.lessons import Saying
from hardwon.model.problems import NotFoundError
from hardwon.redaction import redact
from hardwon.service.access import must_contribute, read_scope
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.lessons.batching import LEASE, in_batches
from hardwon.service.lessons.evidence import Checker, is_trusted, words_in
from hardwon.service.lessons.filing import Filing
from hardwon.service.lessons.kind import LessonKind
from hardwon.service.lessons.meanings import Meanings
from hardwon.store import turns
from hardwon.store.database import Database
from hardwon.store.turns import StoredTurn

_SHARE_OF_TURNS = 0.7
"""Of a prompt's room. The rest is for the known lessons."""
_TURNS_LOOKED_AT = 5000

Cited = list[tuple[StoredTurn, Saying]]


class Batches:
    def __init__(self, database: Database, kind: LessonKind, meanings: Meanings, vectors: Vectors) -> None:
        self._database = database
        self._kind = kind
        self._meanings = meanings
        self._vectors = vectors

    def unread(self, caller: Caller, wanted: UnreadFilter) -> Unread:
        """How much a distiller would be sent."""
        with self._database.read() as connection:
            left = turns.unread(connection, read_scope(caller, wanted.project))
            batches, most = list(_batches(left, wanted.most_characters)), wanted.most_characters
            known = {one.project: 0 for one in left}
            for project in known:
                known[project] = sum(map(len, self._kind.filing(connection, caller.tenant, project).known().values()))
            sizes = [min(most, FRAME_LENGTH + _length(batch) + known[batch[0].project]) for batch in batches]
            first = self._prompt(connection, caller, batches[0], most) if batches and wanted.with_prompt else None
        return Unread(turns=len(left), calls=len(batches), characters=sum(sizes), first_prompt=first)

    def next(self, caller: Caller, wanted: BatchRequest) -> NextBatch:
        """The prompt for the oldest turns that no distiller has read."""
        must_contribute(caller)
        scope, now = read_scope(caller, wanted.project), datetime.now(UTC)
        with self._database.write(caller.tenant, wanted.project) as connection:
            free = turns.free(connection, scope, wanted.reader, wanted.passed_over, now, _TURNS_LOOKED_AT)
            if not (batch := next(_batches(free, wanted.most_characters), None)):
                return NextBatch(batch=None)
            id = _id_of(batch)
            turns.lease(connection, [turn.record_pk for turn in batch], id, wanted.reader, now + LEASE)
            prompt = self._prompt(connection, caller, batch, wanted.most_characters)
        return NextBatch(batch=Batch(id=id, project=batch[0].project, prompt=prompt, turns=len(batch)))

    def answer(self, caller: Caller, sent: BatchAnswer) -> Distilled:
        """Keep the lessons whose quotes are a person's words, and mark the batch as read."""
        must_contribute(caller)
        self._meanings.warm()
        with self._database.read() as connection:
            batch, claims = _held(connection, caller, sent.id), claims_in(sent.answer)
            cited = self._checked(connection, batch, claims)
        with self._database.write(caller.tenant, batch[0].project) as connection:
            _held(connection, caller, sent.id)
            filing = self._kind.filing(connection, caller.tenant, batch[0].project)
            for claim, said in zip(claims, cited, strict=True):
                _file(filing, caller, claim, said)
            turns.mark(connection, [turn.record_pk for turn in batch], "read")
        self._vectors.embed(sorted(filing.changed))
        kept, lessons = sum(map(len, cited)), len(filing.added)
        dropped = sum(len(claim.said) for claim in claims) - kept
        return Distilled(turns=len(batch), lessons=lessons, repeats=kept - lessons, dropped=dropped)

    def _prompt(self, connection: sa.Connection, caller: Caller, batch: Sequence[StoredTurn], most: int) -> str:
        known = self._kind.filing(connection, caller.tenant, batch[0].project).known()
        spoken = words_in(connection, batch)
        conversations = [[spoken.get(turn.record_pk) for turn in run] for run in _by_run(batch)]
        return prompt_for(conversations, known.values(), most - FRAME_LENGTH - _length(batch))

    def _checked(self, connection: sa.Connection, batch: Sequence[StoredTurn], claims: Sequence[Claim]) -> list[Cited]:
        """For each claim. The turns are taken in their order, so that each run is read once."""
        checker, cited = Checker(connection, self._meanings), [Cited() for _ in claims]
        for number, turn in enumerate((turn for run in _by_run(batch) for turn in run), start=1):
            for claim, kept in zip(claims, cited, strict=True):
                quotes = (citation.quote for citation in claim.said if citation.turn == number)
                checked = (checker.checked(turn, _saying(claim, quote)) for quote in quotes)
                if saying := next(filter(None, checked), None):
                    kept.append((turn, saying))
        return cited


def _batches(left: Sequence[StoredTurn], most: int) -> Iterator[list[StoredTurn]]:
    return in_batches(left, lambda batch: _length(batch) <= _SHARE_OF_TURNS * (most - FRAME_LENGTH))


def _length(batch: Sequence[StoredTurn]) -> int:
    return sum(turn.length for turn in batch) + HEADING_LENGTH * len({turn.run_pk for turn in batch})


def _by_run(batch: Sequence[StoredTurn]) -> list[list[StoredTurn]]:
    runs: dict[int, list[StoredTurn]] = {}
    for turn in batch:
        runs.setdefault(turn.run_pk, []).append(turn)
    return list(runs.values())


def _id_of(batch: Sequence[StoredTurn]) -> str:
    return f"batch_{digest(*(str(turn.record_pk) for turn in batch))[:16]}"


def _held(connection: sa.Connection, caller: Caller, id: str) -> list[StoredTurn]:
    batch = turns.of_batch(connection, read_scope(caller, None), id)
    if not batch or _id_of(batch) != id:
        raise NotFoundError(f"no batch waits under the id {redact(id)!r}: it was answered, or some of it was erased")
    return batch


def _saying(claim: Claim, quote: str) -> Saying:
    statement = " ".join(redact(storable(claim.lesson)).split())
    return Saying(finder="distiller", quote=quote, statement=statement, guard=claim.guard and admit(claim.guard))


def _file(filing: Filing, caller: Caller, claim: Claim, said: Cited) -> None:
    labels = {label_of(text): pk for pk, text in filing.known().items()} if said else {}
    same_as, reverses = labels.get(claim.same_as or ""), labels.get(claim.reverses or "")
    for turn, saying in said:
        trusted = caller.rights == "full" and is_trusted(filing.connection, turn)
        same_as = filing.file(turn.record_pk, saying, is_trusted=trusted, same_as=same_as, reverses=reverses)
