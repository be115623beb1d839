"""What a procedure is for, in the words that someone would ask for it by."""

import re

from hardwon.model.procedures import Procedure

_MEANS = re.compile(r" with (?:the )?`")
"""A goal may go on to say how it is reached, which a task does not."""
_NEXT_REQUEST = re.compile(r'^When asked to |^When a request calls for this: |^For a request such as "|; or to ')
_SLOT = re.compile(r"\{\w{1,64}\}")


def purposes_of(procedure: Procedure) -> list[str]:
    """Each is enough by itself. A task has a word of its own where a purpose has a slot, so slots are left out."""
    said = [_MEANS.split(procedure.goal)[0], *_NEXT_REQUEST.split(procedure.trigger or "")]
    plain = (" ".join(_SLOT.sub(" ", one).split()).strip(' ,."') for one in said)
    return list({one.lower(): one for one in plain if one}.values())
