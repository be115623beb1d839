"""Take an agent's word of a lesson, and a repository's written rules."""

from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.lessons.grounding import quoted_in
from hardwon.lessons.instructions import rules_in
from hardwon.model import limits
from hardwon.model.access import Caller, Scope
from hardwon.model.lessons import Instructions, InstructionsReceipt, LessonReceipt, NewLesson, WrittenRule
from hardwon.model.problems import InvalidInputError, TooLargeError
from hardwon.service.access import must_curate, write_project
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.lessons.evidence import Checker, is_trusted, words_in
from hardwon.service.lessons.kind import LessonKind
from hardwon.service.lessons.meanings import Meanings
from hardwon.service.lessons.reading import CLAIMS_WAIT, file_claim, saying_of
from hardwon.service.notes.kind import replaceable
from hardwon.store import claims, entities, instructions, sayings, turns
from hardwon.store.database import Database

_TURNS_SEARCHED = 200


class Lessons:
    def __init__(self, database: Database, kind: LessonKind, meanings: Meanings, vectors: Vectors) -> None:
        self._database = database
        self._kind = kind
        self._meanings = meanings
        self._vectors = vectors

    def record(self, caller: Caller, sent: NewLesson) -> LessonReceipt:
        """Say what a person taught, with their very words. It counts once a person's turn is found to hold them."""
        project, claim = write_project(caller, sent.project), admit(sent)
        scope, may_approve = Scope(caller.tenant, (project,)), caller.rights == "full"
        if len(claim.quote.split()) < 2:
            raise InvalidInputError("quote: give the person's sentence, not one word of it")
        self._meanings.warm()
        with self._database.write(caller.tenant, project) as connection:
            if claim.supersedes:
                replaceable(connection, caller, project, claim.supersedes)
            if not (turn := _turn_with(connection, scope, claim.quote)):
                _keep_waiting(connection, caller, project, claim)
                return LessonReceipt(state="waiting")
            if not (saying := Checker(connection, self._meanings).checked(turn, saying_of(claim))):
                raise InvalidInputError("lesson: it does not follow from the person's own words, so say it in theirs")
            filing = self._kind.filing(connection, caller.tenant, project)
            trusted = may_approve and is_trusted(connection, turn)
            note_pk = file_claim(filing, turn.record_pk, saying, claim, is_trusted=trusted)
            [note] = entities.get(connection, [note_pk or 0]).values()
        self._vectors.embed(sorted(filing.changed))
        return LessonReceipt(state="learned", id=note.entity.id)

    def put_instructions(self, caller: Caller, sent: Instructions) -> InstructionsReceipt:
        """Say what a repository's instruction files hold. A lesson that they state is neither proposed nor shown."""
        must_curate(caller)
        project = write_project(caller, sent.project)
        rules = [WrittenRule(file.path, rule) for file in admit(sent).files for rule in rules_in(file.text)]
        if len(rules) > limits.MAX_INSTRUCTION_RULES:
            raise TooLargeError(f"files: they hold over {limits.MAX_INSTRUCTION_RULES:,} sentences, so send fewer")
        scope = Scope(caller.tenant, (project,))
        with self._database.read() as connection:
            is_news, said = instructions.of(connection, scope) != rules, sayings.notes_said(connection, scope)
        if is_news:
            if said:
                self._meanings.warm()
            with self._database.write(caller.tenant, project) as connection:
                instructions.replace(connection, caller.tenant, project, rules)
                self._kind.filing(connection, caller.tenant, project).settle_all(sayings.notes_said(connection, scope))
        with self._database.read() as connection:
            covered = sum(bool(one.entity.already_in) for one in entities.get(connection, said).values())
        return InstructionsReceipt(rules=len(rules), covered=covered)


def _turn_with(connection: sa.Connection, scope: Scope, quote: str) -> turns.StoredTurn | None:
    latest = turns.latest(connection, scope, _TURNS_SEARCHED)
    spoken = words_in(connection, latest)
    return next(
        (one for one in latest if one.record_pk in spoken and quoted_in(spoken[one.record_pk].words, quote)), None
    )


def _keep_waiting(connection: sa.Connection, caller: Caller, project: str, claim: NewLesson) -> None:
    scope, now = Scope(caller.tenant, (project,)), datetime.now(UTC)
    claims.drop_older(connection, scope, now - CLAIMS_WAIT)
    waiting = [one.claim for one in claims.waiting(connection, scope)]
    if len(waiting) >= limits.MAX_WAITING_LESSONS:
        raise TooLargeError(f"{len(waiting):,} lessons wait for their conversations already: ingest those logs first")
    if claim not in waiting:
        claims.add(connection, caller.tenant, project, claim, now, is_trusted=caller.rights == "full")
