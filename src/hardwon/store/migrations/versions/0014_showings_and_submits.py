"""Keep what agents were shown, what came of forms, and the names that people gave procedures."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("versions", sa.Column("name", sa.Text))
    op.create_table(
        "showings",
        sa.Column("pk", _SERIAL, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("tenant", "project", "id", "kind")),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("run_id", sa.Text),
        sa.Column("memory_pk", _SERIAL),
        sa.Column("characters", sa.Integer, nullable=False),
        sa.Column("followed", sa.Text),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("is_answer", "is_wrong")),
        sa.PrimaryKeyConstraint("pk", name="pk_showings"),
        sa.UniqueConstraint("tenant", "project", "id", name="uq_showings_tenant_project_id"),
        sa.ForeignKeyConstraint(["memory_pk"], ["entities.pk"], name="fk_showings_memory_pk", ondelete="SET NULL"),
        sqlite_autoincrement=True,
    )
    counted = ["tenant", "at", "project", "kind", "followed", "is_wrong", "characters"]
    op.create_index("ix_showings_by_time", "showings", counted)
    op.create_index("ix_showings_memory_pk_at", "showings", ["memory_pk", "at"])
    op.create_table(
        "submits",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("tenant", "key")),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("about", sa.Text),
        sa.Column("receipt", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("tenant", "key", name="pk_submits"),
    )
