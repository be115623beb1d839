"""Let a query tell a fix that is withheld from one that is offered."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("fixes", sa.Column("is_in_doubt", sa.Boolean, nullable=False, server_default="0"))
