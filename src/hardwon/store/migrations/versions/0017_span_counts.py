"""Count the spans that each project was sent."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "span_counts",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("tenant", "project")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("read", "dropped", "tool_calls")),
        sa.Column("left_out_by", sa.Text),
        sa.PrimaryKeyConstraint("pk", name="pk_span_counts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_span_counts_tenant_project", "span_counts", ["tenant", "project"])
