"""Play a guard over the commands that are stored."""

from collections.abc import Iterable

import sqlalchemy as sa

from hardwon.guards import Terms, stop_of
from hardwon.guards.patterns import needed_words
from hardwon.model.access import Scope
from hardwon.model.guards import PastCommand
from hardwon.programs import known
from hardwon.store import guards

_CALLS_LOOKED_AT = 20_000


def past_commands(connection: sa.Connection, scope: Scope) -> list[PastCommand]:
    """The latest first. Another tool's call is stored as its arguments, which no shell ran."""
    calls = guards.latest_commands(connection, scope, _CALLS_LOOKED_AT)
    return [one for tool, one in calls if not tool or known().tools.get(tool.lower()) == "shell"]


def stopped_by(terms: Terms, commands: Iterable[PastCommand]) -> list[PastCommand]:
    """Each is judged by itself, as if nothing had passed before it."""
    patterns = filter(None, (terms.never, terms.before))
    programs = [needs[0] if needs else [""] for pattern in patterns for needs in needed_words(pattern)]
    names = [name.rstrip("#") for spellings in programs for name in spellings]
    likely = (one for one in commands if any(name in one.command.lower() for name in names))
    return [one for one in likely if stop_of(terms, one.command)]
