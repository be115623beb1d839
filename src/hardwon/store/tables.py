"""The declared schema. Columns named `pk` are internal; callers see the opaque `id`s."""

from datetime import UTC, datetime

import sqlalchemy as sa


class Moment(sa.TypeDecorator[datetime]):
    """An instant: UTC in the database, aware in Python."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

metadata = sa.MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# One row for everything that can be searched or read by id. What is particular to a type is in that type's table.
entities = sa.Table(
    "entities",
    metadata,
    sa.Column("pk", Serial, primary_key=True),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("tenant", sa.Text, nullable=False),
    sa.Column("project", sa.Text, nullable=False),
    sa.Column("entity_type", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("tool", sa.Text),
    sa.Column("source", sa.Text),
    sa.Column("timestamp", Moment, nullable=False),
    sa.Column("confidence", sa.Float),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("content", sa.Text, nullable=False),
    sa.UniqueConstraint("tenant", "id"),
    sa.Index(None, "tenant", "project", "entity_type", "timestamp"),
    sqlite_autoincrement=True,
)

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("pk", Serial, primary_key=True),
    sa.Column("tenant", sa.Text, nullable=False),
    sa.Column("project", sa.Text, nullable=False),
    sa.Column("run_id", sa.Text),
    sa.UniqueConstraint("tenant", "project", "run_id"),
    sqlite_autoincrement=True,
)

# A record's text is its entity's content.
records = sa.Table(
    "records",
    metadata,
    sa.Column("entity_pk", sa.ForeignKey("entities.pk", ondelete="CASCADE"), primary_key=True),
    sa.Column("run_pk", sa.ForeignKey("runs.pk"), nullable=False),
    sa.Column("position", sa.BigInteger, nullable=False),
    sa.Column("ingest_id", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("tool", sa.Text),
    sa.Column("exit_code", sa.BigInteger),
    sa.Column("is_error", sa.Boolean),
    sa.Column("cwd", sa.Text),
    sa.Column("command", sa.Text),
    sa.UniqueConstraint("run_pk", "position"),
)
