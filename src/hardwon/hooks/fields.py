"""Take a text out of an event's JSON, whatever shape that has."""


def text_of(fields: object, *names: str) -> str:
    for name in names:
        fields = fields.get(name) if isinstance(fields, dict) else None
    return fields if isinstance(fields, str) else ""


def subject_of(event: object) -> str:
    """A call's command, or the path of the file that it edits."""
    names = ("command",) if text_of(event, "tool_name") == "Bash" else ("file_path", "notebook_path")
    return next(filter(None, (text_of(event, "tool_input", name) for name in names)), "")
