"""Keep how runs fared with a project's commands, and the commits and renames of its history."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create(
        "command_uses",
        sa.Column("run_pk", _SERIAL, nullable=False),
        *_texts("tenant", "project", "purpose", "folder", "part", "tool", "script", "command", "lineage"),
        sa.Column("is_narrowed", sa.Boolean, nullable=False),
        sa.Column("is_gone", sa.Boolean, nullable=False),
        sa.Column("passed_at", sa.DateTime),
        sa.Column("broke_at", sa.DateTime),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_command_uses_run_pk", ondelete="CASCADE"),
    )
    _index("command_uses", "tenant", "project", "purpose", "at")
    _index("command_uses", "run_pk")

    op.create_table(
        "commits",
        *_texts("tenant", "project", "hash"),
        sa.Column("key", sa.Text),
        sa.Column("reverts", sa.Text),
        sa.PrimaryKeyConstraint("tenant", "project", "hash", name="pk_commits"),
    )
    _index("commits", "tenant", "project", "reverts")

    _create(
        "renames",
        *_texts("tenant", "project", "old", "new"),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("until", sa.DateTime, nullable=False),
    )
    _index("renames", "tenant", "project", "old")


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    key = sa.Column("pk", _SERIAL, nullable=False), sa.PrimaryKeyConstraint("pk", name=f"pk_{table}")
    op.create_table(table, *key, *parts, sqlite_autoincrement=True)


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]
