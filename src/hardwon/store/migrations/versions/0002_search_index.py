"""Add the search index, which each database keeps in its own way."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_WORD_TABLES = ("words_evidence", "words_memory")
# Marks count as letters, or Thai and Hindi words would fall apart at their vowels.
_TOKENIZER = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"


def upgrade() -> None:
    is_inactive = sa.text("status != 'active'")
    op.create_index(
        "ix_entities_inactive",
        "entities",
        ["tenant", "timestamp"],
        sqlite_where=is_inactive,
        postgresql_where=is_inactive,
    )
    if op.get_bind().dialect.name == "sqlite":
        _for_sqlite()
    else:
        _for_postgresql()
    op.create_index("ix_vectors_model_digest", "vectors", ["model", "digest"])


def _for_sqlite() -> None:
    op.create_table(
        "vectors",
        sa.Column("sequence", sa.Integer),
        sa.Column("entity_pk", sa.BigInteger, nullable=False),
        sa.Column("model", sa.Text),
        sa.Column("digest", sa.LargeBinary),
        sa.Column("vector", sa.LargeBinary),
        sa.Column("gist", sa.Text),
        sa.PrimaryKeyConstraint("sequence", name="pk_vectors"),
        sa.UniqueConstraint("entity_pk", name="uq_vectors_entity_pk"),
        sqlite_autoincrement=True,
    )
    # They keep their own copy of the text, without which SQLite before 3.43 cannot delete a row.
    for name in _WORD_TABLES:
        op.execute(f'CREATE VIRTUAL TABLE {name} USING fts5(text, tokenize="{_TOKENIZER}")')


def _for_postgresql() -> None:
    op.execute("""
        CREATE TABLE vectors (
            entity_pk bigint CONSTRAINT pk_vectors PRIMARY KEY
                CONSTRAINT fk_vectors_entity_pk REFERENCES entities ON DELETE CASCADE,
            model text NOT NULL, digest bytea NOT NULL, dimensions integer, vector halfvec, gist text NOT NULL)
    """)
    op.execute("ALTER TABLE vectors ALTER vector SET STORAGE MAIN")
    for size in (384, 512, 768, 1024):
        op.execute(f"""
            CREATE INDEX ix_vectors_{size} ON vectors USING hnsw ((vector::halfvec({size})) halfvec_cosine_ops)
            WHERE dimensions = {size}
        """)
    # English stems without the stop list, since "not found" and "no such" mean something in an error.
    op.execute("CREATE TEXT SEARCH DICTIONARY hardwon_stem (TEMPLATE = snowball, LANGUAGE = english)")
    op.execute("CREATE TEXT SEARCH CONFIGURATION hardwon (COPY = simple)")
    op.execute("ALTER TEXT SEARCH CONFIGURATION hardwon ALTER MAPPING FOR asciiword WITH hardwon_stem")
    for name in _WORD_TABLES:
        op.execute(f"""
            CREATE TABLE {name} (
                entity_pk bigint CONSTRAINT fk_{name}_entity_pk REFERENCES entities ON DELETE CASCADE,
                part integer, length integer NOT NULL, words tsvector NOT NULL,
                CONSTRAINT pk_{name} PRIMARY KEY (entity_pk, part))
        """)
        op.execute(f"CREATE INDEX ix_{name}_words ON {name} USING gin (words) WITH (gin_pending_list_limit = 256)")
    op.execute("""
        CREATE UNLOGGED TABLE calls (
            key text CONSTRAINT pk_calls PRIMARY KEY, count bigint NOT NULL, until timestamptz NOT NULL)
    """)
