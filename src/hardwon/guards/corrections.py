"""Turn a command and its correction into a guard."""

import shlex

from hardwon.guards.lines import read_line
from hardwon.guards.patterns import fault_in
from hardwon.guards.stops import Terms, stop_of

_MAX_WORDS = 8


def correction_of(failed: str, corrected: str) -> Terms | None:
    """`pytest -q tests` and `uv run pytest -q tests` give `pytest` and `uv run pytest`: what both end in is dropped."""
    old, new = _words(failed), _words(corrected)
    dropped = 0
    while dropped < min(len(old), len(new)) and old[-1 - dropped] == new[-1 - dropped]:
        dropped += 1
    if not old or not new or old == new:
        return None
    dropped = min(dropped, len(old) - _head_length(failed), len(new) - 1)
    never, instead = (shlex.join(words[: len(words) - dropped]) for words in (old, new))
    if max(len(old), len(new)) - dropped > _MAX_WORDS or fault_in(never):
        return None
    terms = Terms(never, instead)
    return terms if stop_of(terms, failed) and not stop_of(terms, corrected) else None


def _words(line: str) -> list[str]:
    """Of a line that is one command."""
    runs = read_line(line).runs
    return [*runs[0].layers[-1].launcher, *runs[0].layers[-1].args] if len(runs) == 1 else []


def _head_length(line: str) -> int:
    """How many words say what it does: the program and its verb. A script's name is no verb."""
    layers = read_line(line).runs[0].layers
    command = layers[-1]
    if command.does("interprets") or layers[0].does("interprets"):
        return len(layers[0].launcher)
    verbs = [at + 1 for at, arg in enumerate(command.args) if arg in command.verb[-1:]]
    return len(command.launcher) + (verbs[0] if verbs else 0)
