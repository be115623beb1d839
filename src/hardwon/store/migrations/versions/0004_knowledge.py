"""Add notes, procedures, decisions, prompts, reference docs and chat."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _table(
        "links",
        *_owner("links", "entity_pk", "entities.pk"),
        *_texts("kind"),
        *_owner("links", "target_pk", "entities.pk"),
        key=["entity_pk", "kind", "target_pk"],
        indexes=[["target_pk"]],
    )
    _table(
        "procedures",
        *_owner("procedures", "entity_pk", "entities.pk"),
        *_texts("tenant", "project", "name", "type"),
        sa.Column("invocations", sa.BigInteger, nullable=False),
        sa.Column("procedure", sa.Text),
        sa.UniqueConstraint("tenant", "project", "name", name="uq_procedures_tenant_project_name"),
        key=["entity_pk"],
    )
    _table(
        "tasks",
        sa.Column("pk", _SERIAL, nullable=False),
        *_owner("tasks", "run_pk", "runs.pk"),
        *_owner("tasks", "procedure_pk", "procedures.entity_pk"),
        *_texts("tenant", "project", "anchor"),
        sa.Column("succeeded", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        *_texts("origin", "task"),
        key=["pk"],
        indexes=[["tenant", "project", "anchor", "procedure_pk"], ["procedure_pk", "at"], ["run_pk"]],
    )
    _table(
        "erased_tasks",
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(
            ["run_pk", "started_at"],
            ["records.run_pk", "records.position"],
            name="fk_erased_tasks_run_pk",
            ondelete="CASCADE",
        ),
        key=["run_pk", "started_at"],
    )
    _table(
        "docs",
        *_texts("tenant", "id", "project", "source", "path", "digest"),
        sa.Column("revision", sa.Text),
        sa.Column("commit", sa.Text),
        key=["tenant", "id"],
    )
    _table(
        "threads",
        *_texts("tenant", "id", "project", "source", "channel", "state"),
        sa.Column("last_at", sa.DateTime, nullable=False),
        sa.Column("draft", sa.Text),
        key=["tenant", "id"],
        indexes=[["tenant", "state", "last_at"]],
    )


def _table(name: str, *parts: Any, key: list[str], indexes: list[list[str]] | None = None) -> None:
    op.create_table(name, *parts, sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"), sqlite_autoincrement=key == ["pk"])
    for columns in indexes or []:
        op.create_index(f"ix_{name}_{'_'.join(columns)}", name, columns)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _owner(table: str, name: str, target: str) -> list[sa.schema.SchemaItem]:
    reference = sa.ForeignKeyConstraint([name], [target], name=f"fk_{table}_{name}", ondelete="CASCADE")
    return [sa.Column(name, _SERIAL, nullable=False), reference]
