"""Record which learner read each run and settled each memory, and keep evidence that people have vouched for."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for table in ("runs", "fixes", "procedures"):
        op.add_column(table, sa.Column("learner_version", sa.Integer, nullable=False, server_default="1"))
        op.create_index(f"ix_{table}_learner_version", table, ["learner_version"])
    op.add_column("runs", sa.Column("versioned_revision", sa.BigInteger, nullable=False, server_default="0"))
    is_overtaken = sa.text("versioned_revision < learned_revision")
    op.create_index("ix_runs_overtaken", "runs", ["pk"], sqlite_where=is_overtaken, postgresql_where=is_overtaken)
    op.create_table(
        "kept",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("entity_pk", _SERIAL, nullable=False),
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("occurrence", sa.Text),
        sa.Column("task", sa.Text),
        sa.Column("text", sa.Text),
        sa.PrimaryKeyConstraint("pk", name="pk_kept"),
        sa.ForeignKeyConstraint(["entity_pk"], ["entities.pk"], name="fk_kept_entity_pk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_kept_run_pk", ondelete="CASCADE"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_kept_entity_pk", "kept", ["entity_pk"])
    op.create_index("ix_kept_run_pk", "kept", ["run_pk"])
