"""Write the runs' calls of one API tool as one call with slots."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from hardwon.learn.commands.tools import read_written_call, split_call_text
from hardwon.learn.skills.slot_names import identifier
from hardwon.learn.words import whole_word
from hardwon.model.tasks import Task

_PERSONAL = re.compile(r"(?i)(?:id|name|user|email|login|owner|assignee|address|date|dob|customer|password|token)s?$")
_IDENTIFIER = re.compile(r"(?<![\w{])(?:[\w.+-]{1,64}@[\w.-]+|#?[\w-]{0,40}\d[\w-]{0,40})")
_CALLS_THAT_SETTLE = 3
_MAX_DEPTH = 5


def api_template(texts: Sequence[str]) -> str:
    calls = [call for text in dict.fromkeys(texts) if (call := split_call_text(text))]
    return f"{calls[0][0]} {_written('', [arguments for _, arguments in calls], 0)}" if calls else texts[0]


def _written(name: str, values: Sequence[object], depth: int) -> str:
    """An argument is a slot, unless calls that differ otherwise agree on it."""
    objects = [value for value in values if isinstance(value, dict)]
    if objects and depth < _MAX_DEPTH:
        counts = Counter(key for one in objects for key in one)
        fields = (
            f"{json.dumps(key)}: {_written(key, [one[key] for one in objects if key in one], depth + 1)}"
            for key in counts
            if 2 * counts[key] >= len(objects)
        )
        return "{" + ", ".join(fields) + "}"
    items = [item for value in values if isinstance(value, list) for item in value]
    if items and depth < _MAX_DEPTH:
        return f"[{_written(name, items, depth + 1)}]"
    first = values[0]
    if len(values) >= _CALLS_THAT_SETTLE and not _PERSONAL.search(name) and all(value == first for value in values):
        return json.dumps(first, ensure_ascii=False)
    slot = "{" + (identifier(name) or "value") + "}"
    return f'"{slot}"' if isinstance(first, str) else slot


def without_values(text: str, task: Task) -> str:
    """A request or an error, with slots for the arguments of the task's calls, and without other ids."""
    for call in filter(None, (read_written_call(step.text) for step in task.steps if step.form == "api")):
        for flag, value in zip(call.args[::2], call.args[1::2], strict=False):
            if len(value) > 2 and value in text:
                text = whole_word(value).sub("{" + identifier(flag) + "}", text)
    return _IDENTIFIER.sub("…", text)
