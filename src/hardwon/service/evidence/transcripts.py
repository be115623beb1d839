"""Show runs, and where in them an error was met and overcome."""

from collections.abc import Iterable
from functools import partial

import sqlalchemy as sa

from hardwon.learn import read_run, read_symptom
from hardwon.model.access import Caller
from hardwon.model.evidence import IngestNamed
from hardwon.model.fixes import KnownError
from hardwon.model.items import PartsOf
from hardwon.model.lessons import StoredSaying
from hardwon.model.occurrences import Occurrence
from hardwon.model.overview import ErrorNamed
from hardwon.model.problems import NotFoundError
from hardwon.model.transcripts import (
    Episode,
    EpisodePage,
    ErrorHistory,
    Failure,
    Mark,
    RunFilter,
    RunPage,
    Said,
    ShownRecord,
    Taught,
    Transcript,
    TranscriptPart,
)
from hardwon.service.access import reach_entity, reach_ingest, read_scope
from hardwon.service.cursors import paged
from hardwon.store import entities, fixes, occurrences, records, sayings, sightings, tasks, transcripts
from hardwon.store.database import Database


class Transcripts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def runs(self, caller: Caller, wanted: RunFilter) -> RunPage:
        """Newest first."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            pks, marks = paged(wanted, partial(transcripts.newest, connection, scope, wanted.failed))
            return RunPage(runs=transcripts.summaries(connection, pks), **marks)

    def read(self, caller: Caller, wanted: TranscriptPart) -> Transcript:
        """A page of the records of an ingest's whole run, and what they taught."""
        with self._database.read() as connection:
            run = reach_ingest(connection, caller, wanted.ingest_id, wanted.project).run_pk
            found = transcripts.starting_at(connection, run, wanted.start, wanted.limit + 1)
            overcome = occurrences.of_run(connection, run)
            places = {one.fix_pk: one.occurrence.failed_at for one in reversed(overcome)}
            places |= {one.procedure_pk: one.task.started_at for one in tasks.of_run(connection, run)}
            taught = [
                Taught(memory=one.entity, position=places[pk]) for pk, one in entities.get(connection, places).items()
            ]
            return Transcript(
                run=transcripts.summaries(connection, [run])[0],
                records=_marked(found[: wanted.limit], [one.occurrence for one in overcome]),
                taught=sorted(taught, key=lambda one: one.position),
                earlier=transcripts.start_before(connection, run, wanted.start, wanted.limit),
                later=found[-1].position if len(found) > wanted.limit else None,
            )

    def said(self, caller: Caller, wanted: PartsOf) -> list[Said]:
        """The turns that a note rests on: the one that it quotes, and then the latest."""
        with self._database.read() as connection:
            note = reach_entity(connection, caller, wanted.id)
            found = sorted(sayings.of_note(connection, note.pk), key=lambda one: one.saying.quote == note.entity.quote)
            turns = list({one.digest: one for one in found}.values())
            turns.sort(key=lambda one: (one.saying.quote == note.entity.quote, one.at), reverse=True)
            return [_said(connection, one) for one in turns[: wanted.limit]]

    def position_of(self, caller: Caller, run: IngestNamed, signature: str) -> int | None:
        """Where a run first met an error."""
        with self._database.read() as connection:
            stored = records.of_run(connection, reach_ingest(connection, caller, run.ingest_id, run.project).run_pk)
        met = read_run([one.record for one in stored]).sightings
        return next((one.position for one in met if one.symptom.signature == signature), None)

    def episodes(self, caller: Caller, wanted: PartsOf) -> EpisodePage:
        """What taught a fix, newest first."""
        with self._database.read() as connection:
            pk = reach_entity(connection, caller, wanted.id).pk
            found, marks = paged(
                wanted, lambda offset, limit: occurrences.latest(connection, pk, offset + limit)[offset:]
            )
            return EpisodePage(episodes=[_episode(connection, one) for one in found], **marks)

    def error(self, caller: Caller, named: ErrorNamed) -> ErrorHistory:
        """One known error, its fixes and the runs that met it."""
        with self._database.read() as connection:
            error = _reach_error(connection, caller, named)
            remedies = fixes.of_error(connection, read_scope(caller, named.project), named.tool, named.signature)
            found = entities.get(connection, remedies)
            pks, marks = paged(named, partial(sightings.runs_that_met, connection, caller.tenant, named))
            runs = transcripts.summaries(connection, pks)
        return ErrorHistory(error=error, fixes=[found[pk].entity for pk in remedies], runs=runs, **marks)

    def failure(self, caller: Caller, named: ErrorNamed) -> Failure:
        """A sighting keeps neither command nor output, so its latest run is read again."""
        with self._database.read() as connection:
            error = _reach_error(connection, caller, named)
            [run] = sightings.runs_that_met(connection, caller.tenant, named, 0, 1)
            by_position = {one.record.source_position: one.record for one in records.of_run(connection, run)}
        for met in read_run(list(by_position.values())).sightings:
            if (met.symptom.tool, met.symptom.signature) == (named.tool, named.signature):
                command = met.symptom.command
                if not met.symptom.error:
                    return Failure(error="", command=command)
                suffices = read_symptom(error.error, command, named.tool).signature == named.signature
                return Failure(error=error.error if suffices else by_position[met.position].text, command=command)
        return Failure(error=error.error, command="")


def _reach_error(connection: sa.Connection, caller: Caller, named: ErrorNamed) -> KnownError:
    read_scope(caller, named.project)
    if error := sightings.error(connection, caller.tenant, named):
        return error
    raise NotFoundError("no run has met this error: take one from the list of errors")


def _said(connection: sa.Connection, one: StoredSaying) -> Said:
    [stored] = records.get(connection, [one.record_pk])
    position = stored.record.source_position or 0
    *before, turn = transcripts.at(connection, one.run_pk, [position - 1, position])
    return Said(
        ingest_id=stored.ingest_id, at=one.at, quote=one.saying.quote, turn=turn, before=next(iter(before), None)
    )


def _episode(connection: sa.Connection, stored: occurrences.StoredOccurrence) -> Episode:
    one = stored.occurrence
    found = transcripts.at(connection, stored.origin.run, stored.positions)
    return Episode(
        ingest_id=stored.origin.ingest_id,
        source=stored.origin.source,
        at=one.at,
        failed_at=one.failed_at,
        records=_marked(found, [one]),
    )


def _marked(found: Iterable[ShownRecord], overcome: list[Occurrence]) -> list[ShownRecord]:
    places: dict[Mark, set[int]] = {
        "failure": {one.failed_at for one in overcome},
        "fix": {position for one in overcome for position in one.fixed_by},
        "confirmation": {one.confirmed_at for one in overcome},
    }
    return [
        one.model_copy(update={"marks": tuple(mark for mark in places if one.position in places[mark])})
        for one in found
    ]
