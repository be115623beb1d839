"""Decide whether a memory bears on a task."""

from hardwon.model.briefs import Recalled
from hardwon.recall.overlap import Overlap, Wording

_NEUTRAL = 0.25
"""A cosine above this speaks for a memory, and one below it against."""
_MEANING = 1.5
_ENOUGH_IF_WRITTEN = 0.25
"""Someone chose to write it down, so a slight bearing is enough."""
_ENOUGH_IF_PROVEN = 0.6
_ENOUGH_IF_SEEN_ONCE = 0.65
_SHORT_TASK = 8.0
_PARAPHRASE = 0.5
"""From this cosine on, a task that shares a telling word with a proven skill's purpose asks for it in other words."""


def task_fit(task: Wording, memory: Recalled, closeness: float | None) -> float:
    """0 for a memory that does not."""
    overlap = task.overlap(memory.names, memory.about)
    # A learned name is the task that its runs did. With a word missing, this may be quite another.
    subject = overlap.of_subject if memory.is_written else overlap.of_subject**2
    by_words = 0.6 * overlap.of_question + 0.5 * subject + 0.1 * min(1, overlap.phrases / 2)
    fit = by_words * _beyond_chance(overlap, task, memory)
    if closeness is not None:
        # What runs taught is near in meaning to any task of the same field.
        fit += _MEANING * (closeness - _NEUTRAL) * (1 if memory.is_written or closeness < _NEUTRAL else 0.6)
        if memory.part == "procedures" and memory.is_proven and closeness >= _PARAPHRASE and overlap.in_subject >= 1:
            fit = max(fit, _ENOUGH_IF_PROVEN + closeness - _PARAPHRASE)
    enough = _ENOUGH_IF_PROVEN if memory.is_proven else _ENOUGH_IF_SEEN_ONCE
    return fit if fit >= (_ENOUGH_IF_WRITTEN if memory.is_written else enough) else 0


def _beyond_chance(overlap: Overlap, task: Wording, memory: Recalled) -> float:
    """One word in common says little, unless it is what the memory is named for."""
    of_words = min(1, overlap.shared / min(2, max(task.weight, 1))) ** 2
    if overlap.in_subject < 1:
        return of_words
    return 1 if memory.is_written and task.weight <= _SHORT_TASK else max(of_words, overlap.of_subject**2)
