"""Earlier work: each source's account of it, the one that is made of those, and its files."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.files import ChangedFile
from hardwon.model.work import Account
from hardwon.store.columns import among, among_pks, within
from hardwon.store.tables import account_commits, accounts, entities, runs, work_files, works
from hardwon.work.telling import COMMIT_DIGITS

_ACCOUNTS = sa.select(*accounts.c["pk", "work_pk", "run_pk", "key", "account"]).order_by(accounts.c.pk)
_GET = sa.select(works.c.entity_pk, works.c.account).where(among_pks(works.c.entity_pk))


@dataclass(frozen=True)
class StoredAccount:
    pk: int
    work_pk: int | None
    run_pk: int | None
    key: str
    account: Account | None
    """None, as is its work, once that was erased."""


def of_run(connection: sa.Connection, run_pk: int, but: Collection[str] = ()) -> list[StoredAccount]:
    held = connection.execute(sa.select(accounts.c.pk, accounts.c.key).filter_by(run_pk=run_pk))
    pks = [pk for pk, key in held if key not in but]
    return _read(connection, _ACCOUNTS.where(among(accounts.c.pk, pks))) if pks else []


def of_works(connection: sa.Connection, pks: Collection[int]) -> list[StoredAccount]:
    return _read(connection, _ACCOUNTS.where(among(accounts.c.work_pk, pks)))


def with_keys(connection: sa.Connection, scope: Scope, keys: Collection[str]) -> list[StoredAccount]:
    return _read(connection, _ACCOUNTS.where(within(accounts, scope), accounts.c.key.in_(keys))) if keys else []


def naming(connection: sa.Connection, scope: Scope, commits: Collection[str]) -> list[StoredAccount]:
    """The accounts that name any of these commits."""
    is_named = account_commits.c.commit.in_({commit[:COMMIT_DIGITS] for commit in commits})
    named = sa.select(account_commits.c.account_pk).where(within(account_commits, scope), is_named)
    return _read(connection, _ACCOUNTS.where(accounts.c.pk.in_(named))) if commits else []


def add_accounts(
    connection: sa.Connection,
    tenant: str,
    project: str,
    run_pk: int | None,
    new: Sequence[tuple[str, int | None, Account | None]],
) -> None:
    """Each with its key and its work."""
    if not new:
        return
    place = {"tenant": tenant, "project": project}
    rows = [{**place, "run_pk": run_pk, "key": key, "work_pk": pk, "account": account} for key, pk, account in new]
    added = connection.execute(accounts.insert().returning(accounts.c.key, accounts.c.pk), rows)
    pks: dict[str, int] = {row.key: row.pk for row in added}
    named = {(pks[key], commit[:COMMIT_DIGITS]) for key, _, account in new if account for commit in account.commits}
    if named:
        connection.execute(account_commits.insert(), [{**place, "account_pk": pk, "commit": one} for pk, one in named])


def delete_accounts(connection: sa.Connection, pks: Collection[int]) -> None:
    connection.execute(accounts.delete().where(among(accounts.c.pk, pks)))


def move_account(connection: sa.Connection, pk: int, work_pk: int) -> None:
    connection.execute(accounts.update().filter_by(pk=pk).values(work_pk=work_pk))


def mark_erased(connection: sa.Connection, work_pk: int) -> None:
    """Only the keys stay."""
    own = sa.select(accounts.c.pk).filter_by(work_pk=work_pk)
    connection.execute(account_commits.delete().where(account_commits.c.account_pk.in_(own)))
    connection.execute(accounts.update().filter_by(work_pk=work_pk).values(work_pk=None, account=None))


def get(connection: sa.Connection, pks: Collection[int]) -> dict[int, Account]:
    return dict(connection.execute(_GET, {"pks": list(pks)}).all())


def runs_of(connection: sa.Connection, pks: Collection[int]) -> list[tuple[int, str]]:
    """Each of these with the id of each named run that tells of it."""
    found = sa.select(accounts.c.work_pk, runs.c.run_id).join(runs).where(runs.c.run_id.is_not(None))
    return [(pk, run_id) for pk, run_id in connection.execute(found.where(among(accounts.c.work_pk, pks)))]


def touching(connection: sa.Connection, scope: Scope, path: str, limit: int) -> dict[int, str]:
    """The ids of the latest active work that changed the file, and then of that which only read it."""
    found = sa.select(entities.c.pk, entities.c.id).join_from(
        work_files, entities, entities.c.pk == work_files.c.work_pk
    )
    found = found.where(within(work_files, scope), work_files.c.path == path, entities.c.status == "active")
    latest = found.order_by(work_files.c.is_edited.desc(), work_files.c.at.desc(), work_files.c.work_pk.desc())
    return dict(connection.execute(latest.limit(limit)).all())


def most_changed(connection: sa.Connection, scope: Scope, words: str, offset: int, limit: int) -> list[ChangedFile]:
    """The files whose path holds these words."""
    place, changes = work_files.c["project", "path"], sa.func.count().label("changes")
    found = sa.select(*place, changes, sa.func.max(work_files.c.at).label("last_changed"))
    found = found.where(within(work_files, scope), work_files.c.is_edited).group_by(*place)
    found = found.where(work_files.c.path.icontains(words, autoescape=True)) if words else found
    rows = connection.execute(found.order_by(changes.desc(), *place).offset(offset).limit(limit))
    return [ChangedFile.model_validate(row) for row in rows.mappings()]


def known_paths(connection: sa.Connection, scope: Scope, paths: Collection[str]) -> list[str]:
    found = sa.select(work_files.c.path).where(within(work_files, scope), work_files.c.path.in_(paths))
    return list(connection.scalars(found.distinct()))


def save(connection: sa.Connection, told: Mapping[int, Account]) -> None:
    if not told:
        return
    found = sa.select(*entities.c["pk", "tenant", "project"]).where(among(entities.c.pk, told))
    places = {
        pk: {"tenant": tenant, "project": project, "at": told[pk].timestamp}
        for pk, tenant, project in connection.execute(found)
    }
    connection.execute(works.delete().where(among(works.c.entity_pk, told)))
    connection.execute(works.insert(), [{**places[pk], "entity_pk": pk, "account": told[pk]} for pk in told])
    files = [
        {**places[pk], "work_pk": pk, "path": path, "is_edited": path in work.files}
        for pk, work in told.items()
        for path in dict.fromkeys([*work.files, *work.files_read])
    ]
    if files:
        connection.execute(work_files.insert(), files)


def _read(connection: sa.Connection, found: sa.Executable) -> list[StoredAccount]:
    return [StoredAccount(*row) for row in connection.execute(found)]
