"""Tell, with next to nothing loaded, that no guard can concern a call.

Each folder that agents work in has a file of cues: checksums of the words that a call must hold to concern a guard. It
only rules calls out. For any other call the memory is asked, so a guard that was taken off never stops one.
"""

# ruff: noqa: PTH116, PTH123 - pathlib loads slowly

import json
import os
import time

from hardwon.advising.checksums import checksum
from hardwon.hooks.events import Call
from hardwon.hooks.places import destination_path
from hardwon.marks import home_path

Cue = list[list[list[str]]]
"""A call is cued if, in each of these lists, it has all the checksums of one spelling."""

_LETTERS = bytes(code if chr(code).islower() and code < 128 else 32 for code in range(256))


def may_concern(moment: str, call: Call, cwd: str, project: str | None = None) -> bool:
    """`moment` is `before` or `after` the call."""
    if not (subjects := [call.command] if call.command else call.files):
        return False
    if (kept := fresh_cues(cwd, project)) is None:
        return True
    cues = kept.get(f"{moment} {'a command' if call.command else 'an edit'}", [])
    return any(is_among(subject, cues) for subject in subjects)


def is_among(subject: str, cues: list[Cue]) -> bool:
    held = _marks_in(subject) if cues else set()
    return any(all(any(map(held.issuperset, spellings)) for spellings in cue) for cue in cues)


def _marks_in(subject: str) -> set[str]:
    """Its words, also as they read without quotes, and each letter of a flag such as `-rf`."""
    bare = subject.replace("\\", "").replace("'", "").replace('"', "")
    flags = {f"-{letter}" for word in bare.split() if word[0] == "-" != word[1:2] for letter in word[1:12]}
    return {*words_of(subject), *words_of(bare), *map(checksum, flags)}


def words_of(text: str) -> list[str]:
    letters = text.encode(errors="replace").lower().translate(_LETTERS).decode()
    return [checksum(word) for word in sorted(set(letters.split()))]


def fresh_cues(cwd: str, project: str | None = None) -> dict[str, list[Cue]] | None:
    """None if the guards may have changed since they were written."""
    stamp = store_stamp()
    if not stamp and not is_remote():
        return {}
    kept_stamp, since, until, cues = kept_cues(cwd, project)
    return cues if kept_stamp == stamp and since <= time.time() < until else None


def kept_cues(cwd: str, project: str | None) -> tuple[list[int], float, float, dict[str, list[Cue]]]:
    """The store's stamp when they were written, from when and until when they hold, and the cues by moment."""
    try:
        with open(cues_path(cwd, project), "rb") as file:
            stamp, since, until, cues = json.load(file)
        return stamp, float(since), float(until), dict(cues)
    except (OSError, ValueError, TypeError):
        return [], 0, 0, {}


def cues_path(cwd: str, project: str | None = None) -> str:
    return f"{destination_path()}/cues/{checksum(project or os.environ.get('MEM_PROJECT', ''), cwd)}"


def is_remote() -> bool:
    return any(os.environ.get(name, "").strip() for name in ("MEMORY_SERVICE_URL", "MEM_DATABASE_URL"))


def store_stamp() -> list[int]:
    """It changes with each write to the store on this machine. Reading leaves an empty write-ahead log."""
    stamp = []
    for ending in ("", "-wal"):
        try:
            found = os.stat(f"{home_path()}/hardwon.db{ending}")
        except OSError:
            continue
        stamp += [found.st_mtime_ns, found.st_size] if found.st_size else []
    return stamp
