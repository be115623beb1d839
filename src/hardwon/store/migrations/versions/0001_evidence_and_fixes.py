"""Add evidence, the queue, fixes and keys."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "entities",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("entity_type", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("tool", sa.Text),
        sa.Column("source", sa.Text),
        sa.Column("timestamp", sa.DateTime, nullable=False),
        sa.Column("confidence", sa.Float),
        sa.Column("needs_review", sa.Text),
        sa.Column("key", sa.Text),
        sa.Column("part_of", sa.Text),
        sa.Column("details", sa.Text),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("pk", name="pk_entities"),
        sa.UniqueConstraint("tenant", "id", name="uq_entities_tenant_id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_entities_tenant_project_entity_type_timestamp",
        "entities",
        ["tenant", "project", "entity_type", "timestamp"],
    )
    # Before the partial indexes, since of two that seem equally good SQLite takes the later.
    op.create_index("ix_entities_newest", "entities", ["tenant", "timestamp"])
    for column, order in (("key", "key"), ("part_of", "part_of"), ("needs_review", "timestamp")):
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"ix_entities_{column}", "entities", ["tenant", order], sqlite_where=is_set, postgresql_where=is_set
        )
    op.create_table(
        "keys",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("rights", sa.Text, nullable=False),
        sa.Column("rate", sa.Text, nullable=False),
        sa.Column("projects", sa.JSON),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("revoked_at", sa.DateTime),
        sa.PrimaryKeyConstraint("pk", name="pk_keys"),
        sa.UniqueConstraint("digest", name="uq_keys_digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "runs",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("learned_revision", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("pk", name="pk_runs"),
        sa.UniqueConstraint("tenant", "project", "run_id", name="uq_runs_tenant_project_run_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "aliases",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("entity_pk", _SERIAL, nullable=False),
        sa.Column("digest", sa.Text),
        sa.ForeignKeyConstraint(["entity_pk"], ["entities.pk"], name="fk_aliases_entity_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_aliases"),
        sa.UniqueConstraint("tenant", "id", name="uq_aliases_tenant_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_aliases_entity_pk", "aliases", ["entity_pk"])
    op.create_table(
        "fixes",
        sa.Column("entity_pk", _SERIAL, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("tool", sa.Text, nullable=False),
        sa.Column("signature", sa.Text, nullable=False),
        sa.Column("shape", sa.Text, nullable=False),
        sa.Column("remedy", sa.Text, nullable=False),
        sa.Column("written_remedy", sa.Text),
        sa.Column("successes", sa.BigInteger, nullable=False),
        sa.Column("settled_at", sa.DateTime, nullable=False),
        sa.Column("authored", sa.Text, nullable=False),
        sa.Column("standing", sa.Text),
        sa.ForeignKeyConstraint(["entity_pk"], ["entities.pk"], name="fk_fixes_entity_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entity_pk", name="pk_fixes"),
        sa.UniqueConstraint(
            "tenant", "signature", "project", "tool", "remedy", name="uq_fixes_tenant_signature_project_tool_remedy"
        ),
    )
    op.create_index("ix_fixes_settled_at", "fixes", ["settled_at"])
    op.create_index("ix_fixes_tenant_shape", "fixes", ["tenant", "shape"])
    op.create_table(
        "ingests",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("ingest_id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("source", sa.Text),
        sa.Column("success", sa.Boolean),
        sa.Column("workflow", sa.Text),
        sa.Column("received_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_ingests_run_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_ingests"),
        sa.UniqueConstraint("tenant", "ingest_id", "project", name="uq_ingests_tenant_ingest_id_project"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_ingests_run_pk", "ingests", ["run_pk"])
    op.create_table(
        "misses",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("tool", sa.Text, nullable=False),
        sa.Column("signature", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("miss", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_misses_run_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_misses"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_misses_run_pk", "misses", ["run_pk"])
    op.create_index("ix_misses_tenant_signature_at", "misses", ["tenant", "signature", "at"])
    op.create_table(
        "outcomes",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("entity_pk", _SERIAL),
        sa.Column("prompt", sa.Text),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("success", sa.Boolean, nullable=False),
        sa.Column("quality", sa.Float),
        sa.Column("note", sa.Text),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["entity_pk"], ["entities.pk"], name="fk_outcomes_entity_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_outcomes"),
        sa.UniqueConstraint("tenant", "project", "id", name="uq_outcomes_tenant_project_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outcomes_entity_pk", "outcomes", ["entity_pk"])
    op.create_table(
        "records",
        sa.Column("entity_pk", _SERIAL, nullable=False),
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("ingest_id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("tool", sa.Text),
        sa.Column("exit_code", sa.BigInteger),
        sa.Column("is_error", sa.Boolean),
        sa.Column("cwd", sa.Text),
        sa.Column("command", sa.Text),
        sa.ForeignKeyConstraint(["entity_pk"], ["entities.pk"], name="fk_records_entity_pk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_records_run_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entity_pk", name="pk_records"),
        sa.UniqueConstraint("run_pk", "position", name="uq_records_run_pk_position"),
    )
    op.create_table(
        "sightings",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("tool", sa.Text, nullable=False),
        sa.Column("signature", sa.Text, nullable=False),
        sa.Column("error", sa.Text, nullable=False),
        sa.Column("passed_on_retry", sa.Boolean, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_sightings_run_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_sightings"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sightings_run_pk", "sightings", ["run_pk"])
    op.create_index("ix_sightings_tenant_signature", "sightings", ["tenant", "signature"])
    op.create_table(
        "versions",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("entity_pk", _SERIAL, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("authored", sa.Text),
        sa.Column("note", sa.Text),
        sa.Column("procedure", sa.Text),
        sa.Column("record_pk", _SERIAL),
        sa.ForeignKeyConstraint(["record_pk"], ["records.entity_pk"], name="fk_versions_record_pk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["entity_pk"], ["entities.pk"], name="fk_versions_entity_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_versions"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_versions_entity_pk", "versions", ["entity_pk"])
    op.create_index("ix_versions_record_pk", "versions", ["record_pk"])
    op.create_table(
        "deliveries",
        sa.Column("ingest_pk", _SERIAL, nullable=False),
        sa.Column("record_pk", _SERIAL, nullable=False),
        sa.ForeignKeyConstraint(["ingest_pk"], ["ingests.pk"], name="fk_deliveries_ingest_pk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["record_pk"], ["records.entity_pk"], name="fk_deliveries_record_pk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("ingest_pk", "record_pk", name="pk_deliveries"),
    )
    op.create_index("ix_deliveries_record_pk", "deliveries", ["record_pk"])
    op.create_table(
        "jobs",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("ingest_pk", _SERIAL, nullable=False),
        sa.Column("claims", sa.Integer, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime),
        sa.Column("error", sa.Text),
        sa.ForeignKeyConstraint(["ingest_pk"], ["ingests.pk"], name="fk_jobs_ingest_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_jobs"),
        sa.UniqueConstraint("ingest_pk", name="uq_jobs_ingest_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_jobs_due_at", "jobs", ["due_at"])
    op.create_table(
        "occurrences",
        sa.Column("pk", _SERIAL, nullable=False),
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("fix_pk", _SERIAL, nullable=False),
        sa.Column("failed_at", sa.BigInteger, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("occurrence", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["fix_pk"], ["fixes.entity_pk"], name="fk_occurrences_fix_pk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["run_pk"], ["runs.pk"], name="fk_occurrences_run_pk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk", name="pk_occurrences"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_occurrences_fix_pk_at_run_pk", "occurrences", ["fix_pk", "at", "run_pk"])
    op.create_index("ix_occurrences_run_pk", "occurrences", ["run_pk"])
    op.create_table(
        "erased_occurrences",
        sa.Column("run_pk", _SERIAL, nullable=False),
        sa.Column("failed_at", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(
            ["run_pk", "failed_at"],
            ["records.run_pk", "records.position"],
            name="fk_erased_occurrences_run_pk",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_pk", "failed_at", name="pk_erased_occurrences"),
    )
