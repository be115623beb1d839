"""Add the search index."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# Marks count as letters, or Thai and Hindi words would fall apart at their vowels.
_TOKENIZER = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"


def upgrade() -> None:
    op.create_table(
        "vectors",
        sa.Column("sequence", sa.BigInteger().with_variant(sa.Integer(), "sqlite")),
        sa.Column("entity_pk", sa.BigInteger, nullable=False),
        sa.Column("model", sa.Text),
        sa.Column("digest", sa.LargeBinary),
        sa.Column("vector", sa.LargeBinary),
        sa.Column("gist", sa.Text),
        sa.PrimaryKeyConstraint("sequence", name="pk_vectors"),
        sa.UniqueConstraint("entity_pk", name="uq_vectors_entity_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_vectors_model_digest", "vectors", ["model", "digest"])
    op.create_index("ix_entities_inactive", "entities", ["tenant"], sqlite_where=sa.text("status != 'active'"))
    op.create_index("ix_entities_newest", "entities", ["tenant", "timestamp"])
    # They keep their own copy of the text, without which SQLite before 3.43 cannot delete a row.
    for name in ("words_evidence", "words_memory"):
        op.execute(f'CREATE VIRTUAL TABLE {name} USING fts5(text, tokenize="{_TOKENIZER}")')
