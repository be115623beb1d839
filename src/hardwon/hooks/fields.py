"""Take values out of an event's JSON, whatever shape that has."""

import json

_NOTICES = (
    *("<task-notification>", "<system-reminder>", "<teammate-message", "<agent-message", "<cross-session-message"),
    *("<system_notification>", "<subagent_notification>", "<hook_prompt"),
)
_PATCHES = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


def value_of(fields: object, *names: str) -> object:
    for name in names:
        fields = fields.get(name) if isinstance(fields, dict) else None
    return fields


def text_of(fields: object, *names: str) -> str:
    return value if isinstance(value := value_of(fields, *names), str) else ""


def arguments_text(arguments: object) -> str:
    return json.dumps(arguments or {}, ensure_ascii=False, sort_keys=True)


def typed(prompt: str) -> str:
    """Nothing, if it is a notice that the agent sends itself as a prompt, such as that of a finished task."""
    return "" if prompt.lstrip().startswith(_NOTICES) else prompt


def patched_files(patch: str) -> list[str]:
    """Of a patch as OpenAI's models write it."""
    return [line.partition(": ")[2].strip() for line in patch.split("\n") if line.startswith(_PATCHES)]
