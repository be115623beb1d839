"""Decide whether a memory bears on a task."""

from hardwon.learn.skills.goals import EMPTY_VERBS, OPERATIONS, Ask, asks_in, goal_of, is_boilerplate, topic_of
from hardwon.model.briefs import Recalled
from hardwon.recall.overlap import Overlap, Wording
from hardwon.recall.wording import weight
from hardwon.words import overlap as share
from hardwon.words import stem

_NEUTRAL = 0.25
"""A cosine above this speaks for a memory, and one below it against."""
_MEANING = 1.5
_ENOUGH_IF_WRITTEN = 0.25
"""Someone chose to write it down, so a slight bearing is enough."""
_ENOUGH_IF_SAID = 0.45
"""Lessons are many, and the chief ones were given at the conversation's start."""
_ENOUGH_IF_PROVEN = 0.6
_ENOUGH_IF_SEEN_ONCE = 0.65
_SAME_WORDS = 0.6
_VERBS_FOR_ANYTHING = {*EMPTY_VERBS, "create", "update", "remove", "install", "build", "test"}
_FEW_NAMES = 4
_SHORT_TASK = 8.0
_PARAPHRASE = 0.5
"""From this cosine on, a task that names a skill's thing may ask for it in other words."""


def task_fit(task: Wording, memory: Recalled, closeness: float | None) -> float:
    """0 for a memory that does not."""
    if memory.purposes:
        return _skill_fit(task.text, memory, closeness or 0)
    overlap = task.overlap(memory.names, memory.about)
    # A learned name is the task that its runs did. With a word missing, this may be quite another.
    subject = overlap.of_subject if memory.is_written else overlap.of_subject**2
    by_words = 0.6 * overlap.of_question + 0.5 * subject + 0.1 * min(1, overlap.phrases / 2)
    fit = by_words * _beyond_chance(overlap, task, memory)
    if closeness is not None:
        # What runs taught is near in meaning to any task of the same field.
        fit += _MEANING * (closeness - _NEUTRAL) * (1 if memory.is_written or closeness < _NEUTRAL else 0.6)
    return fit if fit >= _enough(memory) else 0


def _enough(memory: Recalled) -> float:
    if memory.is_written:
        return _ENOUGH_IF_SAID if memory.is_lesson else _ENOUGH_IF_WRITTEN
    return _ENOUGH_IF_PROVEN if memory.is_proven else _ENOUGH_IF_SEEN_ONCE


def _beyond_chance(overlap: Overlap, task: Wording, memory: Recalled) -> float:
    """One word in common says little, unless it is what the memory is named for."""
    of_words = min(1, overlap.shared / min(2, max(task.weight, 1))) ** 2
    if overlap.in_subject < 1:
        return of_words
    return 1 if memory.is_written and task.weight <= _SHORT_TASK else max(of_words, overlap.of_subject**2)


def _skill_fit(task: str, skill: Recalled, closeness: float) -> float:
    """Steps are followed, so the task's request must ask for the skill's goal. The rest of its text is not read."""
    goal = goal_of(task)
    if is_boilerplate(goal) or all(step in task for step in skill.about.split("\n")):
        return 0
    fits, strangers = [0.0], sum(weight(word) == 1 for word in topic_of(goal) - topic_of(skill.about))
    for purpose in skill.purposes:
        alike, offers = share(topic_of(goal), topic_of(purpose)), asks_in(purpose)
        if offers and not any(offer.topic or offer.intent in OPERATIONS for offer in offers) and strangers > _FEW_NAMES:
            continue  # a bare "Train" was one project's training, and this request names another
        # Each thing that the skill does must be wanted.
        is_wanted = all(any(_asks_for(ask, offer, skill, closeness) for ask in asks_in(goal)) for offer in offers)
        fits.append(1 + alike / 4 if (is_wanted if offers else alike >= _SAME_WORDS) else 0)
    return max(fits)


def _asks_for(ask: Ask, offer: Ask, skill: Recalled, closeness: float) -> bool:
    is_paraphrase = closeness >= _PARAPHRASE and ask.verb in EMPTY_VERBS
    if ask.intent != offer.intent and not is_paraphrase:
        return False
    slots = sum(word.startswith("{") for word in offer.topic)
    missing = {word for word in offer.topic - ask.topic if weight(word) == 1 and not word.startswith("{")}
    extra = {word for word in ask.topic - offer.topic - topic_of(skill.about) if weight(word) == 1}
    if len(extra) > slots and missing & topic_of(skill.about):
        return False  # it names another target than the one that the steps hold
    return _is_same_thing(ask, offer, skill.about, is_paraphrase=is_paraphrase)


def _is_same_thing(ask: Ask, offer: Ask, steps: str, *, is_paraphrase: bool) -> bool:
    """A thing's last word says what it is: "a changeset check" is no changeset."""
    named = [word for word in offer.thing if not word.startswith("{") and word != stem(ask.intent)]
    missing = {word for word in named if weight(word) == 1} - ask.topic
    is_operation = ask.intent in OPERATIONS
    if set(offer.thing) - {*named, "{version}", stem(ask.intent)}:  # a slot stands for any name
        is_told_by_verb = not named and ask.intent == ask.verb not in _VERBS_FOR_ANYTHING
        return is_operation or is_told_by_verb or not ask.topic.isdisjoint(named[-1:])
    if not ask.thing:
        return not missing if is_operation else not named and ask.verb == offer.verb
    if ask.thing[-1] == stem(ask.intent) or not named:
        is_its_own = weight(ask.thing[-1]) < 1 or ask.thing[-1] in topic_of(f"{ask.intent} {steps}")
        return not missing and is_its_own and (is_operation or ask.thing[-1] == stem(ask.intent))
    others = {word for word in ask.thing if weight(word) == 1} - offer.topic
    return ask.thing[-1] in named and (is_paraphrase or not (others and missing))
