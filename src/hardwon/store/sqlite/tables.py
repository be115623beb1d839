"""What only SQLite has: its search index."""

import sqlalchemy as sa

from hardwon.store.tables import metadata as shared

metadata = sa.MetaData(naming_convention=shared.naming_convention)

# A row is never updated: each change replaces it under a higher `sequence`, which is how processes follow the table.
# A removed entity leaves a row with its key alone.
vectors = sa.Table(
    "vectors",
    metadata,
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("entity_pk", sa.BigInteger, nullable=False, unique=True),
    sa.Column("model", sa.Text),  # empty until a model has made the vector
    sa.Column("digest", sa.LargeBinary),
    sa.Column("vector", sa.LargeBinary),
    sa.Column("gist", sa.Text),
    sa.Index(None, "model", "digest"),
    sqlite_autoincrement=True,
)

# FTS5 tables, which SQLAlchemy cannot declare; `rowid` is the entity's key. Memory has its own, so that finding a fix
# costs the same however much evidence there is.
evidence_words = sa.table("words_evidence", sa.column("rowid"), sa.column("text"))
memory_words = sa.table("words_memory", sa.column("rowid"), sa.column("text"))
