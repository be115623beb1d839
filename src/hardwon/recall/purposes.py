"""What a procedure is for, in the words that someone would ask for it by."""

import re

from hardwon.model.procedures import Procedure

_MEANS = re.compile(r" with (?:the )?`")
"""A goal may go on to say how it is reached, which a task does not."""
_NEXT_REQUEST = re.compile(r'^When asked to |^When a request calls for this: |^For a request such as "|; or to ')
_SLOT = re.compile(r"\{\w{1,64}\}")


def requests_for(procedure: Procedure) -> list[str]:
    """Each is enough by itself."""
    said = [_MEANS.split(procedure.goal)[0], *_NEXT_REQUEST.split(procedure.trigger or "")]
    return [plain for one in said if (plain := one.strip(' ,."'))]


def purposes_of(procedure: Procedure) -> list[str]:
    """A task has a word of its own where a request has a slot, so slots are left out."""
    plain = (" ".join(_SLOT.sub(" ", one).split()).strip(" ,") for one in requests_for(procedure))
    return list({one.lower(): one for one in plain if one}.values())
