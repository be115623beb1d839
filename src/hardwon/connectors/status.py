"""How each connector's last sync went. This is kept apart from evidence and memory."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime

from hardwon.connectors.workspace import STATE_FOLDER, Workspace, workspace_root
from hardwon.model.fields import Shape

SUFFIX = "status.json"


class ConnectorStatus(Shape):
    name: str
    profile: str | None = None
    ok: bool
    """Of the last attempt."""
    last_attempt: AwareDatetime
    last_success: AwareDatetime | None = None
    error: str | None = None
    retry_at: AwareDatetime | None = None
    """The service asked not to be called before this."""


class SyncResult(ConnectorStatus):
    """What one sync did, and the status after it."""

    outcome: Literal["synced", "skipped", "failed"]
    project: str | None = None
    added: int = 0
    updated: int = 0
    deleted: int = 0
    due_at: AwareDatetime | None = None
    """Of a skipped sync: when it may run."""


def statuses() -> list[ConnectorStatus]:
    """What the current workspace has recorded, in any profile. Empty when there is no workspace."""
    files = sorted((workspace_root() / STATE_FOLDER).glob(f"*.{SUFFIX}"))
    return list(filter(None, map(read_status, files)))


def profile_statuses(workspace: Workspace, name: str | None) -> dict[str, ConnectorStatus | None]:
    """By connector. None for one that was never synced."""
    recorded = [one.name for one in statuses() if one.profile == workspace.profile_name and name in (None, one.name)]
    # A sync command that was set only for a scheduled job leaves a status too.
    is_set_up = not recorded or (not name and workspace.profile.connectors)
    names = [*(workspace.connectors(name) if is_set_up else ()), *recorded]
    return {one: read_status(workspace.state(one, SUFFIX)) for one in names}


def read_status(file: Path) -> ConnectorStatus | None:
    with suppress(OSError, ValueError):  # the next sync writes it anew
        return ConnectorStatus.model_validate_json(file.read_bytes())
    return None
