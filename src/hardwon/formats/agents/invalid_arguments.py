"""One wording for arguments that a framework refuses, so that a fix holds however its run was recorded."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_OF_PYDANTIC = r"(?:ValidationError: )?[0-9]+ validation errors? for {tool}\n(.+)"
_PYDANTICS_FAULT = re.compile(r"^(\S.*)\n  (\S.*) \[type=", re.MULTILINE)
_OF_LANGCHAIN = r"Error invoking tool '{tool}' with kwargs [^\n]* with error:\n (.+)\n Please fix the error"
_LANGCHAINS_FAULT = re.compile(r"^(\S+): (.+)", re.MULTILINE)


def worded(faults: Iterable[Mapping[str, Any]]) -> str:
    """Each has a `loc` and a `msg`, as Pydantic's do."""
    places = ((".".join(map(str, one["loc"])), str(one.get("msg"))) for one in faults)
    return "\n".join(": ".join(filter(None, ["ValidationError", *place])) for place in places)


def reworded(error: str, tool: str) -> str:
    """Any other error is left as it is, such as that of a model which the tool itself validates."""
    for whole, fault in ((_OF_PYDANTIC, _PYDANTICS_FAULT), (_OF_LANGCHAIN, _LANGCHAINS_FAULT)):
        if found := re.match(whole.format(tool=re.escape(tool)), error, re.DOTALL):
            return worded({"loc": [place], "msg": text} for place, text in fault.findall(found[1])) or error
    return error
