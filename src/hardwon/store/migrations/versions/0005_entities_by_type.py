"""Find a type's entities across a tenant's projects."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_index("ix_entities_tenant_entity_type_timestamp", "entities", ["tenant", "entity_type", "timestamp"])
