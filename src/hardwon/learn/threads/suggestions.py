"""Gather the commands that a message puts forward, and find which of them later words refer to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from hardwon.learn.commands.call import Effect
from hardwon.learn.threads.posts import CODE, Clause, Post
from hardwon.learn.threads.shell_talk import effect_of, program_of
from hardwon.learn.threads.verdicts import Verdict, verdict_of
from hardwon.words import STOP_WORDS, split_words, stem, vocabulary

_MOST_SUGGESTIONS = 30
_ALTERNATIVE = re.compile(
    r"\b(?:or|otherwise|alternatively|else|failing that|option \w|if (?:that|it|this|not)|last resort|worst case"
    r"|(?:could|can) also|another)\b"
)
_OFFERS_CHOICE = re.compile(r"\b(?:options|either|one of|to try|ideas|alternatives|ways|possibilities|suggestions)\b")
_ITEM = re.compile(r"(?:\d{1,2}[.)]|[a-d]\)|[-*•]) ")
_WARNED_OFF = re.compile(
    r"\b(?:(?:don'?t|do not|never|no need to|avoid|wouldn'?t|without|didn'?t (?:need|have))(?! forget)(?: \w+){0,3}"
    r"|instead of(?: \w+)?|rather than|not)\W*$"
)
_ONLY_CHECKS = re.compile(
    r" (?:now (?:works|passes|runs)|(?:works|passes|runs|succeeds|is green)(?: fine)? (?:now|again))"
    r"|[\w ]{0,20} to (?:be sure|check|verify|confirm)"
)
_COMES_BEFORE = re.compile(rf"{CODE} (?:first|before)|\bfirst\b.{{0,20}}{CODE}")
_COMES_AFTER = re.compile(r"(?:and |oh,? and |then |after that|followed by)")
_PLACES = {"first": 0, "1st": 0, "former": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "last": -1, "latter": -1}
_ORDINAL = re.compile(
    rf"(?:\b(?:the|your) |^)({'|'.join(_PLACES)})\b(?! (?:time|try|attempt|run|week|night))"
    rf"|\b({'|'.join(_PLACES)}) (?:one|option|command|suggestion)|(?:\boption |\bnumber |#)([1-9a-d])\b"
)
_SAYS_NOTHING = STOP_WORDS | vocabulary("""
    thank work fix run ran tri now again all one good sudo build error command that help solv still same just
    pass test green fine trick
""")


@dataclass(eq=False)
class Suggestion:
    author: str
    position: int
    """Of its message in the thread."""
    steps: list[str] = field(default_factory=list)
    words: str = ""
    has_failed: bool = False


def suggested_in(post: Post, position: int, failing: str | None) -> list[Suggestion]:
    """Commands in one message are the steps of one suggestion, unless they are offered as a choice."""
    found: list[Suggestion] = []
    is_choice = any(_OFFERS_CHOICE.search(clause.words) for clause in post.clauses)
    is_new, lead = True, ""
    for clause in post.clauses:
        if clause.is_quoted:
            continue
        is_new |= is_choice and _ITEM.match(clause.words) is not None
        for (before, after), paste in zip(pairwise(clause.words.split(CODE)), clause.pastes, strict=True):
            is_new |= _ALTERNATIVE.search(before) is not None
            is_remedy = not _WARNED_OFF.search(before[-60:]) and not _ONLY_CHECKS.match(after)
            steps = [one for one in paste.commands if is_remedy and _does_more(Effect.VIEW, one, failing)]
            if steps and is_new:
                found.append(Suggestion(post.author, position))
            if steps:
                found[-1].steps += [step for step in steps if step not in found[-1].steps]
                found[-1].words += f" {lead} {before} {after}"
                is_new, lead = False, ""
        if not clause.pastes:
            lead = clause.words
        is_new |= has_failed(clause) or (not clause.pastes and _ALTERNATIVE.match(clause.words) is not None)
    # What reads as a query may still be a step, if it stands beside one that changes something.
    return [one for one in found if any(_does_more(Effect.QUERY, step, failing) for step in one.steps)]


def joined(earlier: list[Suggestion], own: list[Suggestion], post: Post) -> list[Suggestion]:
    """All suggestions so far. An afterthought, "then …" or "… first", is a step of its author's last one."""
    if earlier and len(own) == 1 and earlier[-1].author == post.author:
        last, new, words = earlier[-1], own[0], post.clauses[0].words
        is_before, is_after = _COMES_BEFORE.search(words), _COMES_AFTER.match(words) and not last.has_failed
        if (is_before or is_after) and not _ALTERNATIVE.search(words):
            steps = [*last.steps, *new.steps] if is_after else [*new.steps, *last.steps]
            return [*earlier[:-1], Suggestion(new.author, new.position, list(dict.fromkeys(steps)), new.words)]
    known = [one.steps for one in earlier if not one.has_failed]
    return [*earlier, *(one for one in own if one.steps not in known and not one.has_failed)][-_MOST_SUGGESTIONS:]


def referred_to(clause: Clause, earlier: Sequence[Suggestion]) -> Suggestion | None:
    """By its place, by its author, or by a word that no other suggestion has."""
    if earlier and (ordinal := _ORDINAL.search(clause.words)):
        word = ordinal[ordinal.lastindex or 0]
        place = _PLACES[word] if word in _PLACES else int(word) - 1 if word.isdigit() else "abcd".index(word)
        together = [one for one in earlier if one.position == earlier[-1].position]
        choices = together if len(together) > max(1, place) else earlier
        if len(choices) == 1 and -1 <= place < len(choices[0].steps) > 1:
            only = choices[0]
            return Suggestion(only.author, only.position, [only.steps[place]])
        return choices[place] if place < len(choices) else None
    said = _stems(clause.words)
    for texts in ([" ".join(one.steps) for one in earlier], [one.words for one in earlier]):
        shared = [(len(said & _stems(text)), one) for text, one in zip(texts, earlier, strict=True)]
        most = max((count for count, _ in shared), default=0)
        if most and len(best := [one for count, one in shared if count == most]) == 1:
            return best[0]
    return None


def by_whoever_is_named(words: str, earlier: Sequence[Suggestion]) -> list[Suggestion]:
    said = set(split_words(words))
    named = {one.author: len(said.intersection(split_words(one.author))) for one in earlier}
    most = max(named.values(), default=0)
    return [one for one in earlier if most and named[one.author] == most]


def has_failed(clause: Clause) -> bool:
    return verdict_of(clause.words) is Verdict.FAILED or any(paste.error for paste in clause.pastes)


def _does_more(than: Effect, command: str, failing: str | None) -> bool:
    """Running the same again is no remedy, and nor is a look. The failed command with other arguments is one."""
    if command == failing:
        return False
    return effect_of(command).value > than.value or (failing is not None and _corrects(command, failing))


def _corrects(command: str, failing: str) -> bool:
    return program_of(command) == program_of(failing) and set(failing.split()[:2]) <= set(command.split())


def _stems(text: str) -> set[str]:
    stems = (stem(word) for word in split_words(text.lower()) if word not in STOP_WORDS)
    return {one for one in stems if len(one) > 2} - _SAYS_NOTHING
