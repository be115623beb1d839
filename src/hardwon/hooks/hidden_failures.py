"""Guess whether a command that exited with 0 has failed, as `make 2>&1 | tail` can.

The learner decides this with a shell parser, which is too slow to load for every call. A wrong yes costs one question.
"""

import re

_EDGE = 6000
_PRINTS = (
    "cd pwd ls cat bat head tail less nl wc sed awk cut sort uniq tr tee grep egrep rg ag find fd tree diff jq yq "
    "echo printf true sleep export set xargs journalctl dmesg history"
)
_SHOWS_CONTENT = r"\b(?:git (?:-\S+ (?:\S+ )?)?(?:log|show|diff|grep|blame|status)|gh \w+ (?:view|list|diff)|logs)\b"
_QUOTED = r"""'[^']*+'|"[^"]*+\""""
_COMPLAINTS = (
    *("error", "fatal", "fail", "panic", "exception", "traceback", "denied", "refus", "reject", "not found", "no such"),
    *("cannot", "can't", "could not", "couldn't", "unable to", "invalid", "unknown", "unrecogni", "undefined"),
    *("missing", "conflict", "timed out", "err!", "usage:", "*** ", "does not exist", "already", "not permitted"),
)
_DENIES = r"\b(?:0|no) (?:errors?|fail\w*)|(?:errors|failures|failed)[:=] ?0"


def may_hide_failure(command: str, output: str, *, has_ended: bool = True) -> bool:
    """Of a command with no known ending, the last call may have failed too."""
    command += "" if has_ended else ";"
    if not output or not any(sign in command for sign in "|;\n"):
        return False
    said = (output if len(output) < 2 * _EDGE else output[:_EDGE] + output[-_EDGE:]).lower()
    if not (_complains(said) and _complains(re.sub(_DENIES, "", said))):
        return False
    *hidden, _ = re.split(r"[|;\n]", re.sub(_QUOTED, "''", command[:_EDGE]))
    return any(_does_work(call) for part in hidden for call in part.split("&&"))


def _does_work(call: str) -> bool:
    program = next((word for word in call.split() if "=" not in word), None)
    return program is not None and program not in _PRINTS.split() and not re.search(_SHOWS_CONTENT, call)


def _complains(said: str) -> bool:
    return any(cue in said for cue in _COMPLAINTS)
