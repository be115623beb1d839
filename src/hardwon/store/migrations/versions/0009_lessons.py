"""Keep people's turns, what they taught in them, and the rules that repositories have written down."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for flag in ("no_lessons", "is_contributed"):
        op.add_column("ingests", sa.Column(flag, sa.Boolean))
    # Neither was recorded. A subagent's log is known by its name, and in doubt a key could only contribute.
    op.execute("UPDATE ingests SET no_lessons = TRUE WHERE source LIKE 'transcript:agent-%'")
    op.execute(
        "UPDATE ingests SET is_contributed = TRUE WHERE tenant IN (SELECT tenant FROM keys WHERE rights = 'contribute')"
    )

    op.create_table(
        "turns",
        sa.Column("record_pk", _SERIAL, nullable=False),
        *_texts("tenant", "project", "digest"),
        sa.Column("lineage", sa.JSON, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        *_texts("state"),
        sa.Column("batch", sa.Text),
        sa.Column("reader", sa.Text),
        sa.Column("leased_until", sa.DateTime),
        sa.PrimaryKeyConstraint("record_pk", name="pk_turns"),
        _owner("turns", "record_pk", "records.entity_pk"),
    )
    op.create_index("ix_turns_tenant_project_digest", "turns", ["tenant", "project", "digest"])
    op.create_index("ix_turns_tenant_state_at", "turns", ["tenant", "state", "at"])
    op.create_index("ix_turns_tenant_project_at", "turns", ["tenant", "project", "at"])

    _create(
        "sayings",
        sa.Column("record_pk", _SERIAL, nullable=False),
        sa.Column("note_pk", _SERIAL),
        *_texts("key"),
        sa.Column("is_trusted", sa.Boolean, nullable=False),
        *_texts("saying"),
        _owner("sayings", "record_pk", "turns.record_pk"),
        _owner("sayings", "note_pk", "entities.pk"),
    )
    for column in ("record_pk", "note_pk", "key"):
        op.create_index(f"ix_sayings_{column}", "sayings", [column])

    _create(
        "claims",
        *_texts("tenant", "project"),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("is_trusted", sa.Boolean, nullable=False),
        *_texts("claim"),
    )
    _create("instructions", *_texts("tenant", "project", "path", "rule"))
    for table in ("claims", "instructions"):
        op.create_index(f"ix_{table}_tenant_project", table, ["tenant", "project"])


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    key = sa.Column("pk", _SERIAL, nullable=False), sa.PrimaryKeyConstraint("pk", name=f"pk_{table}")
    op.create_table(table, *key, *parts, sqlite_autoincrement=True)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _owner(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [target], name=f"fk_{table}_{column}", ondelete="CASCADE")
