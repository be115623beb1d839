"""Leave out of a brief what a checkout no longer has, follow renames, and mark what has changed much.

It works on the brief's JSON, which is all that a hook loads.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from hardwon.checkouts.checkout import SECONDS, Checkout, Mention
from hardwon.checkouts.citations import Citations, cited_in

Fields = dict[str, Any]

_NOTES = ("corrections", "patterns", "learnings", "decisions")
_STEPS = ("procedures", "fixes")
"""One missing file breaks these, while a note holds as long as anything that it names is there."""
_MOST_WARNED = 3


def freshened(brief: Fields, root: Path, *, is_own: bool = True, seconds: float = SECONDS) -> Fields:
    """Without `is_own` the brief may hold other projects' memories, so only what git saw go counts as gone."""
    if not (mentions := list(_mentions(brief))) and not brief.get("commands"):
        return brief
    check = _Check(Checkout(root, mentions, seconds), mentions, is_own)
    parts = {
        **{part: [check.entry(one, is_steps=part in _STEPS) for one in brief[part]] for part in (*_NOTES, *_STEPS)},
        "earlier_work": [check.work(one) for one in brief.get("earlier_work", [])],
        "files": check.guesses(brief.get("files", [])),
        "commands": [one for one in brief.get("commands", []) if check.can_run(one)],
    }
    return brief | {part: [one for one in entries if one] for part, entries in parts.items()}


def _mentions(brief: Fields) -> Iterator[Mention]:
    for entry in (one for part in (*_NOTES, *_STEPS) for one in brief[part] if one.get("as_of")):
        yield from _mentions_in(_cited_by(entry), entry["as_of"])
    for work in brief.get("earlier_work", []):
        yield from _changed_by(work)
    for guess in brief.get("files", []):
        yield Mention(guess["path"], _seconds(guess["last_seen"]), is_own_change=True)
    for command in brief.get("commands", []):
        yield from _mentions_in(cited_in(command["command"], command["folder"]), command["last_passed"])


class _Check:
    def __init__(self, checkout: Checkout, mentions: Sequence[Mention], is_own: bool) -> None:
        self._checkout = checkout
        self._is_own = is_own
        self._changed = checkout.much_changed(mentions)

    def entry(self, entry: Fields, *, is_steps: bool) -> Fields | None:
        """A text may name a file that is not meant to exist, so only those count that the repository had."""
        if not entry.get("as_of"):
            return entry
        cited, since = _cited_by(entry), _seconds(entry["as_of"])
        known = [one for path in cited.paths if self._checkout.had(one := Mention(path, since))]
        places = {one.path: self._checkout.place_of(one.path) for one in known}
        gone = [path for path, place in places.items() if not place]
        gone += [f"`{script.command}`" for script in cited.scripts if self._checkout.has_lost(script, since)]
        if gone and (is_steps or not (any(places.values()) or any(map(self._checkout.runs, cited.scripts)))):
            return None
        texts = {field: _renamed(entry[field], places) for field in ("title", "content")}
        return entry | texts | _warning(gone, [places[one.path] for one in known if one in self._changed])

    def work(self, work: Fields) -> Fields | None:
        mentions = _changed_by(work)
        places = {one.path: self._place_of(one) for one in mentions}
        if places and not any(places.values()):
            return None
        changed = [places[one.path] for one in mentions if one in self._changed]
        texts = {field: _renamed(work[field], places) for field in ("request", "conclusion")}
        return work | texts | {"files": list(dict.fromkeys(filter(None, places.values())))} | _warning([], changed)

    def guesses(self, files: Sequence[Fields]) -> list[Fields]:
        """They are likely as a group, which they no longer are without the best of them."""
        places = [self._place_of(Mention(one["path"], _seconds(one["last_seen"]))) for one in files]
        kept: dict[str, Fields] = {}
        for guess, place in zip(files, places, strict=True):
            if place:
                kept.setdefault(place, guess | {"path": place, "is_likely": guess["is_likely"] and bool(places[0])})
        return list(kept.values())

    def can_run(self, command: Fields) -> bool:
        """A command is a record of what passed, so one whose script has moved is left out, not rewritten."""
        checkout, since = self._checkout, _seconds(command["last_passed"])
        if self._is_own and command["folder"] != "." and not checkout.has(command["folder"]):
            return False
        cited = cited_in(command["command"], command["folder"])
        is_missing = any(checkout.had(Mention(path, since)) and not checkout.has(path) for path in cited.paths)
        return not is_missing and not any(checkout.has_lost(script, since) for script in cited.scripts)

    def _place_of(self, mention: Mention) -> str | None:
        is_known = self._is_own or self._checkout.had(mention)
        return self._checkout.place_of(mention.path) if is_known else mention.path


def _cited_by(entry: Fields) -> Citations:
    return cited_in(entry["content"])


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
