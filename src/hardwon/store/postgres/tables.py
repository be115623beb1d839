"""What only PostgreSQL has: its search index, and the counts behind rate limits."""

from typing import Any

import numpy as np
import sqlalchemy as sa
from pgvector.sqlalchemy import HALFVEC
from sqlalchemy.dialects.postgresql import TSVECTOR

from hardwon.store.tables import entities
from hardwon.store.tables import metadata as shared

metadata = sa.MetaData(naming_convention=shared.naming_convention)

INDEXED_DIMENSIONS = (384, 512, 768, 1024)
"""HNSW takes vectors of one size, so each common size has an index. Others are scanned."""


class Vector(sa.TypeDecorator[bytes]):
    """One int8 a dimension, which half precision holds exactly."""

    impl = HALFVEC
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: sa.Dialect) -> Any:
        return None if value is None else np.frombuffer(value, np.int8).tolist()

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> bytes | None:
        return None if value is None else np.array(value).astype(np.int8).tobytes()


def _of_entity() -> sa.Column[int]:
    return sa.Column("entity_pk", sa.BigInteger, sa.ForeignKey(entities.c.pk, ondelete="CASCADE"), primary_key=True)


vectors = sa.Table(
    "vectors",
    metadata,
    _of_entity(),
    sa.Column("model", sa.Text, nullable=False),  # empty until a model has made the vector
    sa.Column("digest", sa.LargeBinary, nullable=False),
    sa.Column("dimensions", sa.Integer),
    sa.Column("vector", Vector),
    sa.Column("gist", sa.Text, nullable=False),
    sa.Index(None, "model", "digest"),
)
for size in INDEXED_DIMENSIONS:
    sa.Index(
        f"ix_vectors_{size}",
        sa.cast(vectors.c.vector, HALFVEC(size)).label("sized"),
        postgresql_using="hnsw",
        postgresql_ops={"sized": "halfvec_cosine_ops"},
        postgresql_where=vectors.c.dimensions == size,
    )


def _words(name: str) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        _of_entity(),
        sa.Column("part", sa.Integer, primary_key=True),  # a tsvector holds 1 MB and 16,383 positions at most
        sa.Column("length", sa.Integer, nullable=False),  # of the whole text, in words
        sa.Column("words", TSVECTOR, nullable=False),
        sa.Index(None, "words", postgresql_using="gin"),
    )


# Memory has its own, so that finding a fix costs the same however much evidence there is.
evidence_words = _words("words_evidence")
memory_words = _words("words_memory")

calls = sa.Table(
    "calls",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("count", sa.BigInteger, nullable=False),
    sa.Column("until", sa.DateTime(timezone=True), nullable=False),
    prefixes=["UNLOGGED"],
)
