"""Parse JSON, or say where it is broken."""

import json
from typing import Any

from hardwon.model.problems import InvalidInputError


def parse_json(text: str | bytes, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise InvalidInputError(f"{place}: not valid JSON ({error.msg.removesuffix(' at')})") from None
    except UnicodeDecodeError as error:
        raise InvalidInputError(f"byte {error.start}: not valid UTF-8; send the JSON as UTF-8") from None
    except (RecursionError, ValueError):
        raise InvalidInputError(f"line {first_line}: the JSON is nested too deeply or has too long a number") from None
