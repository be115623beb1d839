"""Ask for the guards that are on, and keep their cues."""

import re
import shutil
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hardwon.advising.checksums import checksum
from hardwon.guards import Terms
from hardwon.guards.paths import choices_of
from hardwon.guards.patterns import needed_words
from hardwon.hooks import cues
from hardwon.hooks.asking import Asker
from hardwon.hooks.cues import Cue
from hardwon.hooks.folder import hooks_folder, write_whole
from hardwon.hooks.outages import OutageError
from hardwon.hooks.workplace import Place

FRESH_SECONDS = 30
"""For a memory on another machine, whose writes cannot be seen from here, and for one that is down."""
_LOCAL_SECONDS = 86400
_UNSURE = re.compile(r"(?<![A-Za-z])[A-Za-z]*+(?:\[[^\]]*+\]|[*?])(?:\[[^\]]*+\]|[*?A-Za-z])*+")
"""A wildcard, and the letters that touch it."""


class Enforced(NamedTuple):
    id: str
    content: str
    terms: Terms


def enforced_in(place: Place) -> list[Enforced]:
    """During an outage the old cues are renewed, so that it does not slow every call."""
    stamp = cues.store_stamp()  # first, since a write may come between
    try:
        page = Asker().ask("guards", project=place.project, proposed=False)
    except OutageError:
        _keep(place, stamp, FRESH_SECONDS, cues.kept_cues(place.cwd, place.named_project)[-1])
        raise
    notes = [
        Enforced(one["id"], one["content"], Terms(*map(one["guard"].get, Terms._fields))) for one in page["guards"]
    ]
    _keep(place, stamp, FRESH_SECONDS if cues.is_remote() else _LOCAL_SECONDS, _cues_of([note.terms for note in notes]))
    return notes


def drop_cues() -> None:
    """The next call then asks the memory."""
    for folder in hooks_folder().glob("to-*/cues"):
        shutil.rmtree(folder, ignore_errors=True)


def _keep(place: Place, stamp: list[int], seconds: float, kept: dict[str, list[Cue]]) -> None:
    write_whole(Path(cues.cues_path(place.cwd, place.named_project)), [stamp, now := time.time(), now + seconds, kept])


def _cues_of(guards: Sequence[Terms]) -> dict[str, list[Cue]]:
    of_files = [[[_sure_words(one) for one in choices_of(terms.editing)]] for terms in guards if terms.editing]
    required = cues_for([terms.require for terms in guards])
    return {
        "before a command": cues_for([pattern for terms in guards for pattern in (terms.never, terms.before)]),
        "after a command": required,
        "before an edit": of_files,
        "after an edit": [[]] if required else of_files,
    }


def cues_for(patterns: Sequence[str | None]) -> list[Cue]:
    needs = [need for pattern in filter(None, patterns) for need in needed_words(pattern)]
    return [[[_marks_of(word) for word in spellings] for spellings in need] for need in needs]


def _marks_of(word: str) -> list[str]:
    is_short_flag = len(word) == 2 and word[0] == "-" and word[1].isalpha()
    return [checksum(word)] if is_short_flag else _sure_words(word)


def _sure_words(pattern: str) -> list[str]:
    return cues.words_of(_UNSURE.sub(" ", pattern))
