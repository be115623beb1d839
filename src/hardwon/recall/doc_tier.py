"""Choose the docs that answer an error, and write them as tier 3."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from hardwon.learn.words import shorten
from hardwon.model.context import Hit, Match
from hardwon.model.docs import TRAIL
from hardwon.model.entities import Entity
from hardwon.recall.quoting import beginning, marked, quoted
from hardwon.recall.symptom_fit import ENOUGH, Complaint
from hardwon.words import spaced

_BY_SEARCH = 0.15
"""What the best score by words adds, in ordering only. It knows which words are rare among these docs."""
_DOUBT = 0.08
_SHARE_OF_BEST = 0.7
_ALWAYS_ENOUGH = 0.65
_FIRST_LENGTH = 2000
_OTHER_LENGTH = 600
_REMEDY = re.compile(
    r"(?i)\W*(?:\d+\W+)?(?:how to |possible |suggested |recommended )?"
    r"(?:mitigat|remed|resol|solution|fix|workaround|recover|action|steps|what to do|diagnos|investigat|triage)\w*"
    r"(?: (?:it|steps?|to take))?\W*"
)
_TROUBLE = re.compile(
    r"(?i)\b(?:troubleshoot|runbook|playbook|faq|diagnos|debug|incident|postmortem|alert|on-?call"
    r"|error|fail|problem|issue|cannot|can't|not found)"
)
_ACCOUNT = re.compile(
    r"(?i)\W*(?:\d+\W+)?(?:root |possible )?(?:meaning|impact|symptom|cause|problem|error|issue|alert|summary|overview"
    r"|description|background|context|detail|note|reference|see also)s?\W*"
)


@dataclass(frozen=True)
class FittingDoc:
    hit: Hit
    fit: float


def fitting_docs(complaint: Complaint, hits: Sequence[Hit], limit: int) -> list[FittingDoc]:
    """The best section of each doc that is about the error, best first."""
    fits = [FittingDoc(hit, _fit(complaint, hit)) for hit in hits]
    top = max((one.fit for one in fits), default=0)
    if top < ENOUGH:
        return []
    best: dict[str | None, FittingDoc] = {}
    for one in sorted(fits, key=lambda one: -one.fit - _BY_SEARCH * one.hit.by_words):
        # Once the docs are known to speak of the error, a near miss is worth naming behind the best.
        if one.fit >= min(_SHARE_OF_BEST * top, _ALWAYS_ENOUGH):
            best.setdefault(one.hit.part_of, one)
    return list(best.values())[:limit]


def doc_match(found: FittingDoc, sections: Sequence[Entity]) -> Match:
    """A runbook names the symptom under one heading and the remedy under others, so those come with it."""
    own = found.hit.entity
    remedies = [one for one in sections if one.id != own.id and _is_remedy_for(one, own)]
    content = "\n\n".join([own.content, *(f"{one.heading}:\n{one.content}" for one in remedies[:4])])
    return Match.of_text(3, own, found.fit, content=content)


def docs_text(matches: Sequence[Match]) -> str:
    lines = []
    for number, match in enumerate(matches):
        heading = TRAIL.join(dict.fromkeys(filter(None, [match.title, match.heading])))
        place = shorten(match.path or "", 300) + (f" at {match.commit[:12]}" if match.commit else "")
        lines.append(f"{'See also' if number else 'The docs say, in'} {place} ({shorten(heading, 200)}):")
        lines += quoted(beginning(match.content or "", _OTHER_LENGTH if number else _FIRST_LENGTH))
    return marked(lines) if lines else ""


def _fit(complaint: Complaint, hit: Hit) -> float:
    """A runbook gets the benefit of the doubt, and a doc that speaks of no trouble has to say more."""
    section = hit.entity
    fit = complaint.fit(_names(section), f"{section.title}\n{section.content}", hit.closeness)
    if _is_stock(section.heading or ""):
        return fit + _DOUBT
    is_for_trouble = _TROUBLE.search(spaced(f"{section.path} {section.title} {section.heading}"))
    return fit + (_DOUBT / 2 if is_for_trouble else -_DOUBT)


def _is_stock(heading: str) -> bool:
    """Such a heading names a part of any runbook, and no subject."""
    return bool(_REMEDY.fullmatch(heading) or _ACCOUNT.fullmatch(heading))


def _topic(section: Entity) -> str:
    heading = section.heading or ""
    return section.title if _is_stock(heading) or heading == section.title else section.title + TRAIL + heading


def _names(section: Entity) -> list[str]:
    topic = _topic(section)
    of_the_doc = [PurePosixPath(section.path or "").stem, *(section.context or "").split(", ")]
    return [topic.rpartition(TRAIL)[2], *(of_the_doc if TRAIL not in topic else [])]


def _is_remedy_for(other: Entity, section: Entity) -> bool:
    return _topic(other) == _topic(section) and bool(_REMEDY.fullmatch(other.heading or ""))
