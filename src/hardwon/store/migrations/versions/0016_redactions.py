"""Record by which rules a store's texts were redacted."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "redactions",
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("tenant", name="pk_redactions"),
    )
