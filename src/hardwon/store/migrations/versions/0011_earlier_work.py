"""Keep earlier work: each source's account of it, the commits that those name, and its files."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("work_pk", _SERIAL),
        sa.Column("run_pk", _SERIAL),
        *_texts("tenant", "project", "key"),
        sa.Column("account", sa.Text),
        sa.PrimaryKeyConstraint("pk", name="pk_accounts"),
        _owner("accounts", "work_pk", "entities.pk"),
        _owner("accounts", "run_pk", "runs.pk"),
        sqlite_autoincrement=True,
    )
    _index("accounts", "work_pk")
    _index("accounts", "run_pk")
    _index("accounts", "tenant", "project", "key")

    op.create_table(
        "account_commits",
        sa.Column("account_pk", _SERIAL, nullable=False),
        *_texts("tenant", "project", "commit"),
        sa.PrimaryKeyConstraint("account_pk", "commit", name="pk_account_commits"),
        _owner("account_commits", "account_pk", "accounts.pk"),
    )
    _index("account_commits", "tenant", "project", "commit")

    op.create_table(
        "works",
        sa.Column("entity_pk", _SERIAL, nullable=False),
        *_texts("tenant", "project"),
        sa.Column("at", sa.DateTime, nullable=False),
        *_texts("account"),
        sa.PrimaryKeyConstraint("entity_pk", name="pk_works"),
        _owner("works", "entity_pk", "entities.pk"),
    )
    _index("works", "tenant", "project", "at")

    op.create_table(
        "work_files",
        sa.Column("work_pk", _SERIAL, nullable=False),
        *_texts("tenant", "project", "path"),
        sa.Column("is_edited", sa.Boolean, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("work_pk", "path", name="pk_work_files"),
        _owner("work_files", "work_pk", "works.entity_pk"),
    )
    _index("work_files", "tenant", "project", "path", "at")


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _owner(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [target], name=f"fk_{table}_{column}", ondelete="CASCADE")
