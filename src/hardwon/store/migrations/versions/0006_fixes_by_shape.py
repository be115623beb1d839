"""Rank the fixes of one shape without reading their rows."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.drop_index("ix_fixes_tenant_shape", "fixes")
    columns = ["tenant", "shape", "successes", "project", "tool", "signature", "remedy", "entity_pk"]
    op.create_index("ix_fixes_by_shape", "fixes", columns)
