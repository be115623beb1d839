"""Leave out of a brief what a checkout no longer has, follow renames, and mark what has changed much.

It works on the brief's JSON, which is all that a hook loads.
"""

import re
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from hardwon.checkouts.checkout import SECONDS, Checkout, Mention
from hardwon.checkouts.citations import Citations, cited_in
from hardwon.checkouts.folders import belongs

Fields = dict[str, Any]

_STEPS = ("procedures", "fixes")
"""One missing file breaks these, while a note holds as long as anything that it names is there."""
_TEXTS = ("corrections", "patterns", "learnings", "decisions", *_STEPS)
_PARTS = (*_TEXTS, "earlier_work", "files", "commands")
_MOST_WARNED = 3
_UNDATED_SECONDS = 180 * 86400
"""How far back the history is read for a memory that comes without a date."""


def freshened(brief: Fields, root: Path, *, of_all_projects: bool = False, seconds: float = SECONDS) -> Fields:
    """In a brief of all projects, only the checkout's own entries are checked, and notes that belong to none."""

    def is_checked(part: str, entry: Fields) -> bool:
        is_text = part in _TEXTS
        if is_text and not entry.get("as_of"):
            return False
        return not of_all_projects or belongs(root, entry["project"]) or (is_text and entry["project"] == "default")

    parts = {part: [(one, is_checked(part, one)) for one in brief.get(part, [])] for part in _PARTS}
    own = {part: [one for one, checked in entries if checked] for part, entries in parts.items()}
    if not any(own.values()):
        return brief
    mentions = list(_mentions(own))
    check = _Check(Checkout(root, mentions, seconds), mentions)
    files = check.guesses(own["files"]) if own["files"] else brief.get("files", [])
    fresh = {
        part: [check.of(part, one) if checked else one for one, checked in entries]
        for part, entries in parts.items()
        if part != "files"
    }
    return brief | {part: list(filter(None, entries)) for part, entries in fresh.items()} | {"files": files}


def fresh_fix(text: str, steps: str, failure: str, root: Path, seconds: float = SECONDS) -> str | None:
    """A fix's text with its files renamed, or None if one is gone. What the failure names may well be missing."""
    cited, since = cited_in(steps), time.time() - _UNDATED_SECONDS
    paths = [path for path in cited.paths if path not in failure]
    if not paths and not cited.scripts:
        return text
    manifests = [path for script in cited.scripts for path in script.manifests]
    checkout = Checkout(root, [Mention(path, since) for path in (*paths, *manifests)], seconds)
    places = {path: checkout.place_of(path) for path in paths if checkout.had(Mention(path, since))}
    is_lost = any(checkout.has_lost(script, since) for script in cited.scripts if script.name not in failure)
    return None if is_lost or not all(places.values()) else _renamed(text, places)


def _mentions(parts: dict[str, list[Fields]]) -> Iterator[Mention]:
    for entry in (one for part in _TEXTS for one in parts[part]):
        yield from _mentions_in(cited_in(entry["content"]), entry["as_of"])
    for work in parts["earlier_work"]:
        yield from _changed_by(work)
    for guess in parts["files"]:
        yield Mention(guess["path"], _seconds(guess["last_seen"]), is_own_change=True)
    for command in parts["commands"]:
        yield from _mentions_in(cited_in(command["command"], command["folder"]), command["last_passed"])


class _Check:
    def __init__(self, checkout: Checkout, mentions: Sequence[Mention]) -> None:
        self._checkout = checkout
        self._changed = checkout.much_changed(mentions)

    def of(self, part: str, entry: Fields) -> Fields | None:
        """None if it is stale."""
        if part == "commands":
            return entry if self._can_run(entry) else None
        return self._work(entry) if part == "earlier_work" else self._text(entry, is_steps=part in _STEPS)

    def _text(self, entry: Fields, *, is_steps: bool) -> Fields | None:
        """A text may name a file that is not meant to exist, so only those count that the repository had."""
        cited, since = cited_in(entry["content"]), _seconds(entry["as_of"])
        known = [one for path in cited.paths if self._checkout.had(one := Mention(path, since))]
        places = {one.path: self._checkout.place_of(one.path) for one in known}
        gone = [path for path, place in places.items() if not place]
        gone += [f"`{script.command}`" for script in cited.scripts if self._checkout.has_lost(script, since)]
        if gone and (is_steps or not (any(places.values()) or any(map(self._checkout.runs, cited.scripts)))):
            return None
        texts = {field: _renamed(entry[field], places) for field in ("title", "content")}
        return entry | texts | _warning(gone, [places[one.path] for one in known if one in self._changed])

    def _work(self, work: Fields) -> Fields | None:
        mentions = _changed_by(work)
        places = {one.path: self._checkout.place_of(one.path) for one in mentions}
        if places and not any(places.values()):
            return None
        changed = [places[one.path] for one in mentions if one in self._changed]
        texts = {field: _renamed(work[field], places) for field in ("request", "conclusion")}
        return work | texts | {"files": list(dict.fromkeys(filter(None, places.values())))} | _warning([], changed)

    def guesses(self, files: Sequence[Fields]) -> list[Fields]:
        """They are likely as a group, which they no longer are without the best of them."""
        places = [self._checkout.place_of(one["path"]) for one in files]
        kept: dict[str, Fields] = {}
        for guess, place in zip(files, places, strict=True):
            if place:
                kept.setdefault(place, guess | {"path": place, "is_likely": guess["is_likely"] and bool(places[0])})
        return list(kept.values())

    def _can_run(self, command: Fields) -> bool:
        """A command is a record of what passed, so one whose script has moved is left out, not rewritten."""
        checkout, since = self._checkout, _seconds(command["last_passed"])
        if command["folder"] != "." and not checkout.has(command["folder"]):
            return False
        cited = cited_in(command["command"], command["folder"])
        is_missing = any(checkout.had(Mention(path, since)) and not checkout.has(path) for path in cited.paths)
        return not is_missing and not any(checkout.has_lost(script, since) for script in cited.scripts)


def _mentions_in(cited: Citations, moment: str) -> list[Mention]:
    paths = [*cited.paths, *(path for script in cited.scripts for path in script.manifests)]
    return [Mention(path, _seconds(moment)) for path in paths]


def _changed_by(work: Fields) -> list[Mention]:
    return [Mention(path, _seconds(work["timestamp"]), is_own_change=True) for path in work["files"]]


def _renamed(text: str, places: dict[str, str | None]) -> str:
    if not (moved := {path: place for path, place in places.items() if place and place != path}):
        return text
    paths = "|".join(map(re.escape, moved))
    return re.sub(rf"(?<![\w/.-])(\./)?({paths})(?![\w/-]|\.\w)", lambda old: (old[1] or "") + moved[old[2]], text)


def _warning(gone: Sequence[str], changed: Sequence[str | None]) -> Fields:
    facts = {"Gone since": gone, "Changed much since": list(filter(None, changed))}
    said = [f"{fact}: {', '.join(names[:_MOST_WARNED])}." for fact, names in facts.items() if names]
    return {"warning": " ".join(said)} if said else {}


def _seconds(moment: str) -> float:
    return datetime.fromisoformat(moment).timestamp()
