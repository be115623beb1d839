"""Let errors, their fixes and changed files be counted from an index alone."""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.drop_index("ix_sightings_tenant_signature", "sightings")
    by_error = ["tenant", "signature", "project", "tool", "at", "run_pk", "passed_on_retry"]
    op.create_index("ix_sightings_by_error", "sightings", by_error)
    op.drop_index("ix_occurrences_signature", "occurrences")
    op.create_index("ix_occurrences_by_error", "occurrences", ["signature", "fix_pk", "at", "run_pk"])
    op.drop_index("ix_work_files_tenant_project_path_at", "work_files")
    op.create_index("ix_work_files_by_path", "work_files", ["tenant", "project", "path", "is_edited", "at", "work_pk"])
