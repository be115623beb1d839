"""Take values out of an event's JSON, whatever shape that has."""

import json


def value_of(fields: object, *names: str) -> object:
    for name in names:
        fields = fields.get(name) if isinstance(fields, dict) else None
    return fields


def text_of(fields: object, *names: str) -> str:
    return value if isinstance(value := value_of(fields, *names), str) else ""


def arguments_text(arguments: object) -> str:
    return json.dumps(arguments or {}, ensure_ascii=False, sort_keys=True)
