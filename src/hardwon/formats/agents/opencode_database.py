"""Take the sessions out of OpenCode's SQLite file. It holds credentials too, so only three tables are read."""

import sqlite3
from collections import defaultdict
from collections.abc import Generator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from hardwon.formats.agents.fields import object_in
from hardwon.model.problems import InvalidInputError

NAMES = "opencode*.db"
_SESSIONS = """
    SELECT id, parent_id, directory, time_created FROM session
    WHERE :only IS NULL OR :only IN (id, parent_id) ORDER BY time_created, id
"""
_MESSAGES = "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id"
_PARTS = "SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id"


def sessions_in(path: Path, only: str | None = None) -> Generator[tuple[str, Any], None, None]:
    """`only` names one session, which comes with those of its subagents."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("BEGIN")  # OpenCode may be writing, and all three tables are to be of one moment
            for name, parent, folder, began in database.execute(_SESSIONS, {"only": only}).fetchall():
                info = {"id": name, "parentID": parent, "directory": folder, "time": {"created": began}}
                yield f"session {name}", {"info": info, "messages": _messages(database, name)}
    except sqlite3.Error as error:
        raise InvalidInputError(f"it cannot be read as OpenCode's database: {error}") from None


def _messages(database: sqlite3.Connection, session: str) -> list[dict[str, Any]]:
    parts: dict[str, list[Mapping[str, Any]]] = defaultdict(list)
    for message, data in database.execute(_PARTS, [session]):
        parts[message].append(object_in(data or ""))
    rows = database.execute(_MESSAGES, [session])
    return [{"info": object_in(data or ""), "parts": parts[name]} for name, data in rows]
