"""A call of a tool other than the shell is stored as JSON. People read it as one argument after another."""

from pydantic_core import from_json, to_json

from hardwon.model.transcripts import ShownRecord


def arguments(record: ShownRecord) -> list[str]:
    """Each as `name: value`. A shell command has none."""
    try:
        found = from_json(record.command or "", allow_partial="trailing-strings" if record.is_cut else False)
    except ValueError:
        return []
    if not isinstance(found, dict):
        return []
    return [f"{name}: {value if isinstance(value, str) else to_json(value).decode()}" for name, value in found.items()]
