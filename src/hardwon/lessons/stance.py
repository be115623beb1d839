"""What a statement is for and what it is against."""

import re
from dataclasses import dataclass
from functools import lru_cache

from hardwon.words import STOP_WORDS, stem, vocabulary

_TOKEN = re.compile(r"-{0,2}\w(?:[\w./:@+'-]*\w)?|[,;:.!\u2013\u2014-](?=\s|$)")
_AGAINST = vocabulary("not never no don't dont doesn't shouldn't mustn't can't cannot avoid stop nor skip")
_AGAINST_THE_REST = vocabulary("instead rather over")
_CONDITIONS = vocabulary("without unless until before after when whenever because since if but so")
_EXCEPTIONS = vocabulary("without unless until except")
_DIRECTIONS = vocabulary("to into onto from with for before after")
_FILLERS = (STOP_WORDS - {"us"}) | vocabulary("""
    always ever only must need needs want make sure use uses using used prefer just also here repo repository project
    codebase all every each anything thing things we're we've you're it's let's i'd like remember directly again now
    run running longer anymore
""")


@dataclass(frozen=True)
class Stance:
    words: tuple[str, ...]
    """The telling ones, in order."""
    wanted: frozenset[str]
    refused: frozenset[str]
    """These two hold stems, and leave out the words of a condition."""
    limits: frozenset[str]
    """Of `before`, `after` and `unless`, which stands for any exception."""
    orders: frozenset[tuple[str, str, str]]
    """The stems on both sides of a word such as "to" or "before", with that word."""

    @property
    def terms(self) -> frozenset[str]:
        return frozenset(map(term, self.words))


def term(word: str) -> str:
    return stem(word.lower()) if word.isalpha() else word


@lru_cache(maxsize=4096)
def stance_of(statement: str) -> Stance:
    """A negation holds to the end of its clause."""
    words: list[str] = []
    sides: dict[bool | None, set[str]] = {True: set(), False: set(), None: set()}
    side: bool | None = True
    limits, orders, direction = set(), set(), ""
    for token in _TOKEN.findall(statement[:1000].replace("\u2019", "'")):
        word = token.lower()
        if word in _EXCEPTIONS or word in ("before", "after"):
            limits.add("unless" if word in _EXCEPTIONS else word)
        if word in _DIRECTIONS:
            direction = word
        if word in _AGAINST:
            side = side is not True and side is not None and word == "skip"
        elif word == "forget":
            side = not side
        elif word in _AGAINST_THE_REST:
            side = False
        elif word in _CONDITIONS:
            side = True if word in ("but", "so") else None
        elif not word.strip(",;:.!\u2013\u2014-") or word == "always":
            side = True
        elif word not in _FILLERS:
            if direction and words:
                orders.add((term(words[-1]), direction, term(token)))
            direction = ""
            words.append(token)
            sides[side].add(term(token))
    wanted, refused = frozenset(sides[True] - sides[False]), frozenset(sides[False] - sides[True])
    return Stance(tuple(words), wanted, refused, frozenset(limits), frozenset(orders))
