"""Decide whether a doc, a note or a written procedure is about an error."""

from collections.abc import Sequence

from hardwon.model.occurrences import Symptom
from hardwon.recall.overlap import Overlap, Wording

ENOUGH = 0.5

_SHORT_OUTPUT = 600
_NEUTRAL = 0.35
"""A cosine above this speaks for a text, and one below it against."""
_MEANING = 0.9
_LEAST_IF_VAGUE = 1.5
_QUOTATION = 2.5
_SAYS_ENOUGH = 2.0
"""A match on words of less weight may be chance."""


class Complaint:
    """An error, read for its cause. A short one is also read whole, since an alert states no cause."""

    def __init__(self, asked: Symptom, output: str) -> None:
        whole = [output] if len(output) <= _SHORT_OUTPUT and not asked.raiser and not asked.context else []
        readings = list(dict.fromkeys([asked.error, *whole]))
        self._readings = [wording for text in readings if (wording := Wording(text)).weight]
        self.text = readings[-1]
        self.says_something = any(one.weight >= (_LEAST_IF_VAGUE if asked.vague else 1) for one in self._readings)

    def fit(self, names: Sequence[str], text: str, closeness: float | None) -> float:
        """About 1 for a text that is all about it."""
        by_words = max(_by_words(reading.overlap(names, text), reading.weight) for reading in self._readings)
        return by_words + (0 if closeness is None else _MEANING * (closeness - _NEUTRAL))


def _by_words(overlap: Overlap, asked: float) -> float:
    subject = overlap.of_subject * min(1, overlap.in_subject / _SAYS_ENOUGH)
    phrases = min(1, overlap.phrases / 3)
    fit = 0.55 * overlap.of_question + 0.35 * subject + 0.2 * phrases + 0.15 * (overlap.quoted >= _QUOTATION)
    return fit * min(1, overlap.shared / min(asked, _SAYS_ENOUGH))
