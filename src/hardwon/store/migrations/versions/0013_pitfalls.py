"""Keep the conclusions that a distiller reads for pitfalls."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "diagnoses",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("note_pk", _SERIAL),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("tenant", "project", "key", "digest", "diagnosis")),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("is_read", sa.Boolean, nullable=False),
        sa.Column("batch", sa.Text),
        sa.Column("reader", sa.Text),
        sa.Column("leased_until", sa.DateTime),
        sa.PrimaryKeyConstraint("pk", name="pk_diagnoses"),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_diagnoses_run_pk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["note_pk"], ["entities.pk"], name="fk_diagnoses_note_pk", ondelete="SET NULL"),
        sqlite_autoincrement=True,
    )
    for columns in (["run_pk"], ["note_pk"], ["tenant", "project", "digest"], ["tenant", "is_read"]):
        op.create_index(f"ix_diagnoses_{'_'.join(columns)}", "diagnoses", columns)
