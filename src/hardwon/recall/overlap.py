"""How far a stored text is about a question. A search's rank cannot tell: something always comes first."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hardwon.recall.wording import stems_of, weight

_READ_LENGTH = 6000
_INSTANCE = re.compile(r"\w/\w|-[a-z]{0,3}\d")
"""A path or a name such as `prod-eu1` tells where it happened, which a doc need not say. Its words count half."""
_PASSAGE = 50
"""Words. Those of a question are all over a long text by chance, but not together."""
_MANY = 8.0
"""Beyond this weight, a question's words count half: no text holds all those of a long one."""


@dataclass(frozen=True)
class Overlap:
    shared: float
    """The weight of the question's words in the text's names and its best passage."""
    of_question: float
    """That as a share of the question."""
    of_subject: float
    """The largest share of one of the text's names that the question holds."""
    in_subject: float
    """The weight of the question's words in that name."""
    phrases: float
    """The weight of the neighbouring words that are neighbours in both."""
    quoted: float
    """The weight of the words in runs of three or more that both have."""


class Wording:
    """Of a question."""

    def __init__(self, text: str) -> None:
        self.text = text
        stems = stems_of(text)
        self._stems = set(stems)
        self._pairs = set(pairwise(stems))
        self._triples = set(pairwise(pairwise(stems)))
        self.weight = _weight(self._stems)
        said = set(stems_of(" ".join(token for token in text.split() if not _INSTANCE.search(token))))
        self._needed = (self.weight + _weight(said & self._stems)) / 2

    def overlap(self, names: Sequence[str], text: str) -> Overlap:
        """`names` say what the text is about, such as its title."""
        named = [stems for name in names if (stems := stems_of(name[:_READ_LENGTH]))]
        body = stems_of(text[:_READ_LENGTH])
        in_names = self._stems.intersection(stem for name in named for stem in name)
        passages = (body[start : start + _PASSAGE] for start in range(0, len(body) or 1, _PASSAGE // 2))
        shared = max(_weight(in_names | self._stems.intersection(passage)) for passage in passages)
        subjects = ((_weight(self._stems.intersection(name)), _weight(set(name))) for name in named)
        in_subject, subject = max(subjects, key=lambda found: found[0] ** 2 / found[1], default=(0.0, 1.0))
        pairs = self._pairs.intersection(pair for stems in (*named, body) for pair in pairwise(stems))
        triples = self._triples.intersection(triple for stems in (*named, body) for triple in pairwise(pairwise(stems)))
        return Overlap(
            shared=shared,
            of_question=min(1.0, shared / min(self._needed or 1, (self._needed + _MANY) / 2)),
            of_subject=in_subject / subject,
            in_subject=in_subject,
            phrases=sum(_weight(pair) / 2 for pair in pairs),
            quoted=_weight({stem for triple in triples for pair in triple for stem in pair}),
        )


def _weight(stems: Iterable[str]) -> float:
    return round(sum(map(weight, stems)), 2)
