"""Keep the names that projects had."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "former_names",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("tenant", "name", "project")),
        sa.PrimaryKeyConstraint("tenant", "name", name="pk_former_names"),
    )
