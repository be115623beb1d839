"""The declared schema. Columns named `pk` are internal; callers see the opaque `id`s."""

from typing import Any

import sqlalchemy as sa

from hardwon import learn
from hardwon.model.chat import Draft
from hardwon.model.entities import Details
from hardwon.model.fixes import Authored, Origin, Standing
from hardwon.model.lessons import NewLesson, Saying
from hardwon.model.notes import NoteText
from hardwon.model.occurrences import Miss, Occurrence
from hardwon.model.pitfalls import Diagnosis
from hardwon.model.procedures import Procedure, ProcedureText
from hardwon.model.submits import Receipt
from hardwon.model.tasks import Task
from hardwon.model.work import Account
from hardwon.store.columns import Moment, Packed, Serial

metadata = sa.MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _table(name: str, *parts: sa.schema.SchemaItem) -> sa.Table:
    """Its keys are never used twice, so work on an erased row cannot land on a new one."""
    return sa.Table(name, metadata, sa.Column("pk", Serial, primary_key=True), *parts, sqlite_autoincrement=True)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _owner(name: str, target: str, *, primary_key: bool = False, nullable: bool = False) -> sa.Column[Any]:
    reference = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, Serial, reference, nullable=nullable, primary_key=primary_key)


def _where_set(column: str, order: str) -> sa.Index:
    """An index of the few entities that have a value there."""
    is_set = sa.text(f"{column} IS NOT NULL")
    return sa.Index(f"ix_entities_{column}", "tenant", order, sqlite_where=is_set, postgresql_where=is_set)


def _learner_version() -> sa.Column[int]:
    """Release 0.1.0 writes none, in a store or in an export, and its learner is the first."""
    return sa.Column(
        "learner_version", sa.Integer, nullable=False, default=lambda: learn.VERSION, server_default="1", index=True
    )


is_inactive = sa.text("status != 'active'")
is_overtaken = sa.text("versioned_revision < learned_revision")

# One row for everything that can be searched or read by id. What is particular to a type is in that type's table.
entities = _table(
    "entities",
    *_texts("id", "tenant", "project", "entity_type", "status"),
    sa.Column("tool", sa.Text),
    sa.Column("source", sa.Text),
    sa.Column("timestamp", Moment, nullable=False),
    sa.Column("confidence", sa.Float),
    sa.Column("needs_review", sa.Text),
    sa.Column("key", sa.Text),  # finds a note, a message or a decision again
    sa.Column("part_of", sa.Text),  # a message's thread, or a section's doc
    sa.Column("details", Packed(Details)),
    *_texts("title", "content"),
    _where_set("key", order="key"),
    _where_set("part_of", order="part_of"),
    _where_set("needs_review", order="timestamp"),
    sa.UniqueConstraint("tenant", "id"),
    sa.Index(None, "tenant", "project", "entity_type", "timestamp"),
    sa.Index(None, "tenant", "entity_type", "timestamp"),
    sa.Index("ix_entities_newest", "tenant", "timestamp"),
    # Lets a vector scan leave out the few inactive entities without reading the rest.
    sa.Index("ix_entities_inactive", "tenant", "timestamp", sqlite_where=is_inactive, postgresql_where=is_inactive),
)

# Further ids of an entity: one that a caller chose for a write, or that of a memory which was merged into it.
aliases = _table(
    "aliases",
    *_texts("tenant", "id"),
    _owner("entity_pk", "entities.pk"),
    sa.Column("digest", sa.Text),
    sa.UniqueConstraint("tenant", "id"),
    sa.Index(None, "entity_pk"),
)

# Evidence

runs = _table(
    "runs",
    *_texts("tenant", "project"),
    sa.Column("run_id", sa.Text),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("learned_revision", sa.BigInteger, nullable=False),
    _learner_version(),
    # The revision that this version read. It falls behind when an older process has had the run since.
    sa.Column("versioned_revision", sa.BigInteger, nullable=False, server_default="0"),
    sa.Index("ix_runs_overtaken", "pk", sqlite_where=is_overtaken, postgresql_where=is_overtaken),
    sa.UniqueConstraint("tenant", "project", "run_id"),
)

run_ends = sa.Table(
    "run_ends",
    metadata,
    sa.Column("tenant", sa.Text, primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("next_position", sa.BigInteger, nullable=False),
)

ingests = _table(
    "ingests",
    *_texts("tenant", "project", "ingest_id", "digest"),
    _owner("run_pk", "runs.pk"),
    sa.Column("source", sa.Text),
    sa.Column("success", sa.Boolean),
    sa.Column("workflow", sa.Text),
    sa.Column("received_at", Moment, nullable=False),
    sa.Column("no_lessons", sa.Boolean),
    sa.Column("is_contributed", sa.Boolean),  # its key could not approve
    sa.UniqueConstraint("tenant", "ingest_id", "project"),
    sa.Index(None, "run_pk"),
)

# A record's text is its entity's content.
records = sa.Table(
    "records",
    metadata,
    _owner("entity_pk", "entities.pk", primary_key=True),
    _owner("run_pk", "runs.pk"),
    sa.Column("position", sa.BigInteger, nullable=False),
    *_texts("ingest_id", "digest", "role"),
    sa.Column("tool", sa.Text),
    sa.Column("exit_code", sa.BigInteger),
    sa.Column("is_error", sa.Boolean),
    sa.Column("cwd", sa.Text),
    sa.Column("command", sa.Text),
    sa.UniqueConstraint("run_pk", "position"),
)

# Several ingests of a growing run may have sent one record. It stays until the last of them is erased.
deliveries = sa.Table(
    "deliveries",
    metadata,
    _owner("ingest_pk", "ingests.pk", primary_key=True),
    _owner("record_pk", "records.entity_pk", primary_key=True),
    sa.Index(None, "record_pk"),
)

jobs = _table(
    "jobs",
    *_texts("id", "status"),
    _owner("ingest_pk", "ingests.pk"),
    sa.Column("claims", sa.Integer, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("due_at", Moment),  # when it may be claimed, or its lease ends; empty once it has ended
    sa.Column("error", sa.Text),
    sa.UniqueConstraint("ingest_pk"),
    sa.Index(None, "due_at"),
)

span_counts = _table(
    "span_counts",
    *_texts("tenant", "project"),
    *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("read", "dropped", "tool_calls")),
    sa.Column("left_out_by", sa.Text),
    sa.Index(None, "tenant", "project"),
)

# What was read out of each run

sightings = _table(
    "sightings",
    _owner("run_pk", "runs.pk"),
    *_texts("tenant", "project", "tool", "signature", "error"),
    sa.Column("passed_on_retry", sa.Boolean, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Index("ix_sightings_by_error", "tenant", "signature", "project", "tool", "at", "run_pk", "passed_on_retry"),
    sa.Index(None, "run_pk"),
)

misses = _table(
    "misses",
    _owner("run_pk", "runs.pk"),
    *_texts("tenant", "project", "tool", "signature"),
    sa.Column("at", Moment, nullable=False),
    sa.Column("origin", Packed(Origin), nullable=False),
    sa.Column("miss", Packed(Miss), nullable=False),
    sa.Index(None, "tenant", "signature", "at"),
    sa.Index(None, "run_pk"),
)

occurrences = _table(
    "occurrences",
    _owner("run_pk", "runs.pk"),
    _owner("fix_pk", "fixes.entity_pk"),
    sa.Column("failed_at", sa.BigInteger, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Column("origin", Packed(Origin), nullable=False),
    sa.Column("occurrence", Packed(Occurrence), nullable=False),
    sa.Column("signature", sa.Text),  # of its error, which may differ from its fix's in names
    sa.Index("ix_occurrences_by_error", "signature", "fix_pk", "at", "run_pk"),
    sa.Index(None, "fix_pk", "at", "run_pk"),
    sa.Index(None, "run_pk"),
)

# Where a fix that was erased had been learned, so that reading the run again does not bring it back.
erased_occurrences = sa.Table(
    "erased_occurrences",
    metadata,
    sa.Column("run_pk", Serial, primary_key=True),
    sa.Column("failed_at", sa.BigInteger, primary_key=True),
    sa.ForeignKeyConstraint(["run_pk", "failed_at"], ["records.run_pk", "records.position"], ondelete="CASCADE"),
)

# The records in which a person spoke, and how far a distiller has come with each.
turns = sa.Table(
    "turns",
    metadata,
    _owner("record_pk", "records.entity_pk", primary_key=True),
    *_texts("tenant", "project", "digest"),  # a fork's copy has the same digest
    sa.Column("lineage", sa.JSON, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),  # in a prompt
    *_texts("state"),
    sa.Column("batch", sa.Text),
    sa.Column("reader", sa.Text),
    sa.Column("leased_until", Moment),
    sa.Index(None, "tenant", "project", "digest"),
    sa.Index(None, "tenant", "state", "at"),
    sa.Index(None, "tenant", "project", "at"),
)

sayings = _table(
    "sayings",
    _owner("record_pk", "turns.record_pk"),
    _owner("note_pk", "entities.pk", nullable=True),  # empty for a finishing step that is no habit yet
    *_texts("key"),
    sa.Column("is_trusted", sa.Boolean, nullable=False),
    sa.Column("saying", Packed(Saying), nullable=False),
    sa.Index(None, "record_pk"),
    sa.Index(None, "note_pk"),
    sa.Index(None, "key"),
)

# What an agent says that it was told, until the turn arrives.
claims = _table(
    "claims",
    *_texts("tenant", "project"),
    sa.Column("at", Moment, nullable=False),
    sa.Column("is_trusted", sa.Boolean, nullable=False),
    sa.Column("claim", Packed(NewLesson), nullable=False),
    sa.Index(None, "tenant", "project"),
)

# The rules in a repository's instruction files.
instructions = _table("instructions", *_texts("tenant", "project", "path", "rule"), sa.Index(None, "tenant", "project"))

# Memory

fixes = sa.Table(
    "fixes",
    metadata,
    _owner("entity_pk", "entities.pk", primary_key=True),
    *_texts("tenant", "project", "tool", "signature", "shape", "remedy"),
    sa.Column("written_remedy", sa.Text),  # of the steps that a person wrote, so that runs which use them count
    sa.Column("successes", sa.BigInteger, nullable=False),
    sa.Column("settled_at", Moment, nullable=False),
    sa.Column("authored", Packed(Authored), nullable=False),
    sa.Column("standing", Packed(Standing)),  # empty only inside the transaction that adds the fix
    _learner_version(),
    sa.Column("pattern", sa.Text),
    sa.Column("is_in_doubt", sa.Boolean, nullable=False, server_default="0"),
    sa.Index(None, "tenant", "pattern"),
    sa.UniqueConstraint("tenant", "signature", "project", "tool", "remedy"),
    # A shape can have thousands of fixes, so this holds all that orders them.
    sa.Index(
        "ix_fixes_by_shape", "tenant", "shape", "successes", "project", "tool", "signature", "remedy", "entity_pk"
    ),
    sa.Index(None, "settled_at"),
)

# A version holds what a person wrote and no learned text, so erasing evidence leaves nothing of it here.
versions = _table(
    "versions",
    _owner("entity_pk", "entities.pk"),
    sa.Column("at", Moment, nullable=False),
    *_texts("status"),
    sa.Column("authored", Packed(Authored)),
    sa.Column("note", Packed(NoteText)),
    sa.Column("procedure", Packed(ProcedureText)),
    _owner("record_pk", "records.entity_pk", nullable=True),
    sa.Column("name", sa.Text),
    sa.Index(None, "entity_pk"),
    sa.Index(None, "record_pk"),
)

outcomes = _table(
    "outcomes",
    _owner("entity_pk", "entities.pk", nullable=True),
    sa.Column("prompt", sa.Text),
    *_texts("tenant", "project", "id", "digest"),
    sa.Column("success", sa.Boolean, nullable=False),
    sa.Column("quality", sa.Float),
    sa.Column("note", sa.Text),
    sa.Column("at", Moment, nullable=False),
    sa.UniqueConstraint("tenant", "project", "id"),
    sa.Index(None, "entity_pk"),
)

links = sa.Table(
    "links",
    metadata,
    _owner("entity_pk", "entities.pk", primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    _owner("target_pk", "entities.pk", primary_key=True),
    sa.Index(None, "target_pk"),
)

procedures = sa.Table(
    "procedures",
    metadata,
    _owner("entity_pk", "entities.pk", primary_key=True),
    *_texts("tenant", "project", "name", "type"),
    sa.Column("invocations", sa.BigInteger, nullable=False),
    sa.Column("procedure", Packed(Procedure)),  # empty only inside the transaction that adds it
    _learner_version(),
    sa.UniqueConstraint("tenant", "project", "name"),
)

tasks = _table(
    "tasks",
    _owner("run_pk", "runs.pk"),
    _owner("procedure_pk", "procedures.entity_pk"),
    *_texts("tenant", "project", "anchor"),
    sa.Column("succeeded", sa.Boolean, nullable=False),
    sa.Column("started_at", sa.BigInteger, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Column("origin", Packed(Origin), nullable=False),
    sa.Column("task", Packed(Task), nullable=False),
    sa.Index(None, "tenant", "project", "anchor", "procedure_pk"),
    sa.Index(None, "procedure_pk", "at"),
    sa.Index(None, "run_pk"),
)

erased_tasks = sa.Table(
    "erased_tasks",
    metadata,
    sa.Column("run_pk", Serial, primary_key=True),
    sa.Column("started_at", sa.BigInteger, primary_key=True),
    sa.ForeignKeyConstraint(["run_pk", "started_at"], ["records.run_pk", "records.position"], ondelete="CASCADE"),
)

# What a memory rested on when a run ceased to teach it, if people had written, decided or reported anything of it.
kept = _table(
    "kept",
    _owner("entity_pk", "entities.pk"),
    _owner("run_pk", "runs.pk"),
    sa.Column("origin", Packed(Origin), nullable=False),
    sa.Column("occurrence", Packed(Occurrence)),
    sa.Column("task", Packed(Task)),
    sa.Column("text", Packed(ProcedureText)),  # in a procedure's first row, until any of its runs is erased
    sa.Index(None, "entity_pk"),
    sa.Index(None, "run_pk"),
)

# Earlier work

# What one run or one commit tells of a task. Once its work is erased, only its key stays, so that it does not return.
accounts = _table(
    "accounts",
    _owner("work_pk", "entities.pk", nullable=True),
    _owner("run_pk", "runs.pk", nullable=True),
    *_texts("tenant", "project", "key"),
    sa.Column("account", Packed(Account)),
    sa.Index(None, "work_pk"),
    sa.Index(None, "run_pk"),
    sa.Index(None, "tenant", "project", "key"),
)

account_commits = sa.Table(
    "account_commits",
    metadata,
    _owner("account_pk", "accounts.pk", primary_key=True),
    *_texts("tenant", "project"),
    sa.Column("commit", sa.Text, primary_key=True),  # the beginning of its hash
    sa.Index(None, "tenant", "project", "commit"),
)

# The one account that is made of those.
works = sa.Table(
    "works",
    metadata,
    _owner("entity_pk", "entities.pk", primary_key=True),
    *_texts("tenant", "project"),
    sa.Column("at", Moment, nullable=False),
    sa.Column("account", Packed(Account), nullable=False),
    sa.Index(None, "tenant", "project", "at"),
)

work_files = sa.Table(
    "work_files",
    metadata,
    _owner("work_pk", "works.entity_pk", primary_key=True),
    *_texts("tenant", "project"),
    sa.Column("path", sa.Text, primary_key=True),  # relative to the repository
    sa.Column("is_edited", sa.Boolean, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Index("ix_work_files_by_path", "tenant", "project", "path", "is_edited", "at", "work_pk"),
)

# Every commit that a project was sent, so that none is read twice.
commits = sa.Table(
    "commits",
    metadata,
    *_texts("tenant", "project", "hash"),
    sa.Column("key", sa.Text),  # of its account, unless it was passed over
    sa.Column("reverts", sa.Text),
    sa.PrimaryKeyConstraint("tenant", "project", "hash"),
    sa.Index(None, "tenant", "project", "reverts"),
)

renames = _table(
    "renames",
    *_texts("tenant", "project", "old", "new"),
    sa.Column("at", Moment, nullable=False),
    sa.Column("until", Moment, nullable=False),
    sa.Index(None, "tenant", "project", "old"),
)

# How each run fared with each form of the project's commands.
command_uses = _table(
    "command_uses",
    _owner("run_pk", "runs.pk"),
    *_texts("tenant", "project", "purpose", "folder", "part", "tool", "script", "command", "lineage"),
    sa.Column("is_narrowed", sa.Boolean, nullable=False),
    sa.Column("is_gone", sa.Boolean, nullable=False),
    sa.Column("passed_at", Moment),
    sa.Column("broke_at", Moment),
    sa.Column("at", Moment, nullable=False),
    sa.Index(None, "tenant", "project", "purpose", "at"),
    sa.Index(None, "run_pk"),
)

# The conclusions that may hold a pitfall, how far a distiller has come with each, and the note that it proposed.
diagnoses = _table(
    "diagnoses",
    _owner("run_pk", "runs.pk"),
    sa.Column("note_pk", Serial, sa.ForeignKey("entities.pk", ondelete="SET NULL")),
    *_texts("tenant", "project", "key", "digest"),  # a fork's copy has the same digest
    sa.Column("diagnosis", Packed(Diagnosis), nullable=False),
    sa.Column("length", sa.Integer, nullable=False),  # in a prompt
    sa.Column("is_read", sa.Boolean, nullable=False),
    sa.Column("batch", sa.Text),
    sa.Column("reader", sa.Text),
    sa.Column("leased_until", Moment),
    sa.Index(None, "run_pk"),
    sa.Index(None, "note_pk"),
    sa.Index(None, "tenant", "project", "digest"),
    sa.Index(None, "tenant", "is_read"),
)

# The wholes that sections and messages are parts of

docs = sa.Table(
    "docs",
    metadata,
    *_texts("tenant", "id", "project", "source", "path", "digest"),
    sa.Column("revision", sa.Text),
    sa.Column("commit", sa.Text),
    sa.PrimaryKeyConstraint("tenant", "id"),
)

threads = sa.Table(
    "threads",
    metadata,
    *_texts("tenant", "id", "project", "source", "channel", "state"),
    sa.Column("last_at", Moment, nullable=False),
    sa.Column("draft", Packed(Draft)),
    sa.PrimaryKeyConstraint("tenant", "id"),
    sa.Index(None, "tenant", "state", "last_at"),
)

# The entities that must be indexed again, and the runs that must be learned again.
stale = sa.Table(
    "stale",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("target_pk", sa.BigInteger, primary_key=True),
    *_texts("tenant"),
)

# What agents were shown, and the calls that guards stopped: ids and sizes, and no text.
showings = _table(
    "showings",
    *_texts("tenant", "project", "id", "kind"),
    sa.Column("at", Moment, nullable=False),
    sa.Column("run_id", sa.Text),
    sa.Column("memory_pk", Serial, sa.ForeignKey("entities.pk", ondelete="SET NULL")),
    sa.Column("characters", sa.Integer, nullable=False),
    sa.Column("followed", sa.Text),
    sa.Column("is_answer", sa.Boolean, nullable=False),  # the service counted it, and no hook reported it
    sa.Column("is_wrong", sa.Boolean, nullable=False),
    sa.UniqueConstraint("tenant", "project", "id"),
    sa.Index("ix_showings_by_time", "tenant", "at", "project", "kind", "followed", "is_wrong", "characters"),
    sa.Index(None, "memory_pk", "at"),
)

# What came of the Visualizer's forms in the last day. It is not exported.
submits = sa.Table(
    "submits",
    metadata,
    *_texts("tenant", "key"),
    sa.Column("at", Moment, nullable=False),
    sa.Column("about", sa.Text),
    sa.Column("receipt", Packed(Receipt), nullable=False),
    sa.PrimaryKeyConstraint("tenant", "key"),
)

# A project's name before it was renamed or joined, which goes on leading to it.
former_names = sa.Table(
    "former_names", metadata, *_texts("tenant", "name", "project"), sa.PrimaryKeyConstraint("tenant", "name")
)

# The rules by which a tenant's texts were last redacted.
redactions = sa.Table("redactions", metadata, sa.Column("tenant", sa.Text, primary_key=True), *_texts("rules"))

# Access

keys = _table(
    "keys",
    *_texts("name", "tenant", "digest", "rights", "rate"),
    sa.Column("projects", sa.JSON(none_as_null=True)),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("revoked_at", Moment),
    sa.UniqueConstraint("digest"),
)
