"""Tell whether two statements are one lesson, or one reverses the other. A wrong merge would lose a lesson."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import Literal

from hardwon.learn.threads.shell_talk import is_program
from hardwon.lessons.stance import Stance, stance_of, term
from hardwon.words import overlap

Relation = Literal["same", "reversal"]
Closeness = Callable[[str, str], float | None]
"""The cosine of two texts, if there is a model."""

_MOST_WORDS = 0.75
_SOME_WORDS = 0.3
_PARAPHRASE = 0.68
_SYNONYM = 0.45
_CHOOSES = re.compile(r"(?i)\b(?:use[sd]?|using|prefer|switch)\b")


def relation(one: str, other: str, closeness: Closeness) -> Relation | None:
    first, second = map(stance_of, sorted([one, other], key=lambda text: (len(text), text)))  # the same either way
    shared = overlap(first.terms, second.terms)
    if shared < _SOME_WORDS:
        return None
    swaps = [swap for swap in _swaps(first, second) if not _are_synonyms(*swap, closeness)]
    if opposed := (first.wanted & second.refused) | (first.refused & second.wanted):
        is_all_of_one = any(side and side <= opposed for side in (first.refused, second.refused))
        return "reversal" if is_all_of_one and (shared >= _MOST_WORDS or not swaps or len(opposed) > 1) else None
    if swaps:
        is_a_choice = _CHOOSES.search(one) and _CHOOSES.search(other) and not (first.refused or second.refused)
        is_of_one_thing = len(swaps) == 1 and first.words[0] in swaps[0][0] and shared >= 0.5
        return "reversal" if is_a_choice and is_of_one_thing else None
    if _hold_otherwise(first, second) or (_names(first) - second.terms and _names(second) - first.terms):
        return None
    is_nested = first.terms <= second.terms or second.terms <= first.terms
    if shared >= _MOST_WORDS or (is_nested and shared > 0.6):
        return "same"
    return "same" if (closeness(one, other) or 0) >= _PARAPHRASE else None


def says_already(rule: str, statement: str, closeness: Closeness) -> bool:
    """A written rule may say more than the statement."""
    written, said = stance_of(rule), stance_of(statement)
    is_opposed = said.wanted & written.refused or said.refused & written.wanted
    if not (is_opposed or _hold_otherwise(written, said)) and len(said.terms) > 1 and said.terms <= written.terms:
        return True
    return relation(rule, statement, closeness) == "same"


def _hold_otherwise(first: Stance, second: Stance) -> bool:
    """The words are alike, but they go the other way round, or only one of the two makes an exception."""
    if any((right, word, left) in second.orders - first.orders for left, word, right in first.orders):
        return True
    limits = {first.limits, second.limits}
    return limits in ({frozenset(["before"]), frozenset(["after"])}, {frozenset(["unless"]), frozenset()})


def _swaps(first: Stance, second: Stance) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The words that stand in one place of the two, and nowhere in the other."""
    matcher = SequenceMatcher(None, [*map(term, first.words)], [*map(term, second.words)], autojunk=False)
    for change, start, end, other_start, other_end in matcher.get_opcodes():
        ours = tuple(word for word in first.words[start:end] if term(word) not in second.terms)
        theirs = tuple(word for word in second.words[other_start:other_end] if term(word) not in first.terms)
        if change == "replace" and ours and theirs:
            yield ours, theirs


def _are_synonyms(ours: tuple[str, ...], theirs: tuple[str, ...], closeness: Closeness) -> bool:
    """Two names are two things, however alike they sound."""
    if any(map(_is_name, ours)) and any(map(_is_name, theirs)):
        return False
    return (closeness(" ".join(ours), " ".join(theirs)) or 0) >= _SYNONYM


def _names(stance: Stance) -> set[str]:
    return {term(word) for word in stance.words[1:] if _is_name(word)}


def _is_name(word: str) -> bool:
    return not word.isalpha() or not word.islower() or is_program(word)
