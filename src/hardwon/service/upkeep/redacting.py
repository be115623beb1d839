"""Redact what is stored by today's rules, and leave no trace of what that removes."""

import json
from collections.abc import Iterator

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.evidence import Record
from hardwon.model.fields import Nothing
from hardwon.model.problems import ForbiddenError
from hardwon.model.status import Redacted
from hardwon.redaction import rules_in_force
from hardwon.service.access import must_curate
from hardwon.service.gate import admit, digest_of
from hardwon.service.index.vectors import Vectors
from hardwon.service.upkeep.found_secrets import Clean, Found, cleaned, shaped
from hardwon.service.upkeep.reindexing import Reindexer
from hardwon.service.upkeep.upgrading import Upgrade
from hardwon.store import records, redactions, texts
from hardwon.store.columns import Packed
from hardwon.store.database import Database


class Redactor:
    def __init__(self, database: Database, upgrade: Upgrade, reindexer: Reindexer, vectors: Vectors) -> None:
        self._database = database
        self._upgrade = upgrade
        self._reindexer = reindexer
        self._vectors = vectors

    def note_rules(self) -> None:
        """All that an empty store will hold passes the rules that are in force now."""
        rules, everyone = rules_in_force(), redactions.EVERY_TENANT
        with self._database.read() as connection:
            if redactions.holds_anything(connection, everyone) or redactions.rules_of(connection, everyone) == rules:
                return
        with self._database.write_alone() as connection:
            if not redactions.holds_anything(connection, everyone):
                redactions.record(connection, everyone, rules)

    def redact_again(self, caller: Caller, _: Nothing | None = None) -> Redacted:
        """Redact all that the tenant holds by today's rules. Ids, edits and outcomes stay."""
        must_curate(caller)
        if caller.projects is not None:
            raise ForbiddenError("this key is for some projects, and redacting covers all: use a key for the tenant")
        found = Found()
        for table, page in self._pages(caller.tenant):
            for row in page:
                _changes(table, row, found.note)
            if table.name == "records":
                self._note_outputs(page, found)
        changed = self._sweep(caller.tenant, found)
        if changed:  # a job that was under way may have copied an old text meanwhile
            changed += self._sweep(caller.tenant, found)
        with self._database.write(caller.tenant) as connection:
            self._database.index.scrub(connection)
            may_have_traces = changed or is_due(connection, caller.tenant)  # an earlier call may have been cut off
        if may_have_traces:
            self._database.compact()
        with self._database.write(caller.tenant) as connection:
            redactions.record(connection, caller.tenant, rules_in_force())
        while changed and self._vectors.catch_up():
            pass
        return Redacted(secrets=len(found.secrets), rows=changed)

    def _note_outputs(self, page: list[texts.Row], found: Found) -> None:
        """A command and what it printed are in two tables."""
        pks = [row.entity_pk for row in page if row.entity_pk and "command" in row.texts]
        with self._database.read() as connection:
            steps = [one.record for one in records.get(connection, pks)]
        for step in steps:
            found.note_output(step.command or "", step.text)

    def _sweep(self, tenant: str, found: Found) -> int:
        changed = sum(self._rewrite(tenant, table, page, found) for table, page in self._pages(tenant))
        with self._database.write(tenant) as connection:
            texts.release(connection, tenant)
        while self._upgrade.advance() or self._reindexer.advance():
            pass
        return changed

    def _pages(self, tenant: str) -> Iterator[tuple[sa.Table, list[texts.Row]]]:
        for table in texts.tables():
            page: list[texts.Row] = []
            while True:
                with self._database.read() as connection:
                    page = texts.page(connection, table, tenant, page[-1] if page else None)
                if not page:
                    break
                yield table, page

    def _rewrite(self, tenant: str, table: sa.Table, page: list[texts.Row], found: Found) -> int:
        """Few rows change, so they are picked outside the transaction."""
        if not (due := [row for row in page if _changes(table, row, found.remove)]):
            return 0
        with self._database.write(tenant) as connection:
            _renew_digests(connection, [row.entity_pk for row in due if row.entity_pk])
            for row in texts.again(connection, table, due):
                if changes := _changes(table, row, found.remove):
                    texts.rewrite(connection, table, tenant, row, changes)
        return len(due)


def is_due(connection: sa.Connection, tenant: str) -> bool:
    """The tenant holds texts that passed older rules, or other patterns of the user's."""
    version, _, patterns = rules_in_force().partition("+")
    old_version, _, old_patterns = (redactions.rules_of(connection, tenant) or "1").partition("+")
    is_behind = int(old_version) < int(version) or patterns not in ("", old_patterns)
    return is_behind and redactions.holds_anything(connection, tenant)


def _changes(table: sa.Table, row: texts.Row, clean: Clean) -> dict[str, str]:
    changes = {}
    for name, text in row.texts.items():
        kind = table.c[name].type
        if (new := _packed(text, kind, clean) if isinstance(kind, Packed) else clean(text)) != text:
            changes[name] = new
    return changes


def _packed(text: str, kind: Packed, clean: Clean) -> str:
    if (new := cleaned(old := json.loads(text), clean)) == old:
        return text
    return shaped(kind.shape, new).model_dump_json()


def _renew_digests(connection: sa.Connection, pks: list[int]) -> None:
    """A secret could be guessed from the old digest, and the record would not be known when it is sent again."""
    old = texts.digests(connection, pks)
    renewed = {one.pk: _renewed(one.record, old[one.pk]) for one in records.get(connection, old)}
    texts.set_digests(connection, renewed)


def _renewed(stored: Record, digest: str) -> str:
    """The store fills in a missing time, so the digest tells whether one was sent. That of a `key` stays."""
    fields = {name: value for name, value in stored if value is not None and name != "source_position"}
    for is_dated in (True, False):
        sent = Record.model_construct(**{name: fields[name] for name in fields if is_dated or name != "timestamp"})
        if digest_of(sent, without=set())[:32] == digest:
            return digest_of(admit(sent), without=set())[:32]
    return digest
