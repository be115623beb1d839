"""Add the ends of growing runs, and the queue of what must be indexed or learned again."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "run_ends",
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("next_position", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("tenant", "digest", name="pk_run_ends"),
    )
    op.create_table(
        "stale",
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("target_pk", sa.BigInteger, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("kind", "target_pk", name="pk_stale"),
    )
