"""Let one fix hold the occurrences of errors that differ only in names."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("fixes", sa.Column("pattern", sa.Text))
    op.create_index("ix_fixes_tenant_pattern", "fixes", ["tenant", "pattern"])
    op.add_column("occurrences", sa.Column("signature", sa.Text))
    op.create_index("ix_occurrences_signature", "occurrences", ["signature"])
