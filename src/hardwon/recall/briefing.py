"""Put the best memories into a brief that keeps to its budget."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from hardwon.model.briefs import BYTES_PER_TOKEN, Brief, BriefPart, Recalled
from hardwon.model.commands import ProjectCommand
from hardwon.model.fields import Shape
from hardwon.recall.brief_text import is_within, text_of
from hardwon.recall.commands import marked_for
from hardwon.recall.earlier_work import earlier_work, worth_reading
from hardwon.recall.likely_files import borne_out, likely_files
from hardwon.recall.overlap import Wording
from hardwon.recall.quoting import beginning
from hardwon.recall.sources import BriefSource, Sought
from hardwon.recall.task_fit import task_fit
from hardwon.work.requests import is_worked_out, request_in

_SHARE_OF_BEST = 0.75
"""What runs taught would only distract with less than this share of the best fit of its kind."""
_MOST_LEARNED = {"procedures": 3, "fixes": 5, "decisions": 3, "corrections": 3, "patterns": 3, "learnings": 3}
_ENTRY_LENGTH = 900
_LEAST_LENGTH = 60
_EMBEDDED_LENGTH = 1000
_MOST_STANDING = 1000
_STANDING = "Standing advice for this project:"
_BEFORE_A_TASK = "What to know before this task:"


def brief(task: str | None, max_tokens: int, source: BriefSource) -> Brief:
    """Without a task, the standing advice."""
    if task is None:
        return _standing(source.standing_advice(_MOST_STANDING), marked_for(None, source.commands()), max_tokens)
    advice = _for_task(source.expected(), list(_fitting(task, source)), max_tokens)
    request = request_in(task)
    similar = source.similar_work(Sought(request, request))
    files, pointed_at = likely_files(task, source.nearby(similar))
    work = earlier_work(task, similar, source.accounts(worth_reading(similar)), pointed_at)
    commands = source.commands() if is_worked_out(task) else marked_for(request, source.commands())
    entries: list[tuple[str, Shape]] = [
        *(("earlier_work", one) for one in work if one.is_close),
        *(("commands", one) for one in commands if one.is_told),
        *(("files", one) for one in borne_out(files, work)),
        *(("earlier_work", one) for one in work if not one.is_close),
        *(("commands", one) for one in commands if not one.is_told),
    ]
    return _with(advice, _BEFORE_A_TASK, entries, max_tokens)


def _with(brief: Brief, opening: str, entries: Sequence[tuple[str, Shape]], max_tokens: int) -> Brief:
    """Each entry is added to its field in turn, if the room that advice has left holds it."""
    for field, entry in entries:
        longer = _told(brief.model_copy(update={field: [*getattr(brief, field), entry]}), opening)
        brief = longer if is_within(longer, max_tokens) else brief
    return brief


def _fitting(task: str, source: BriefSource) -> Iterator[tuple[Recalled, float]]:
    """Each kind is searched alone, so that a thousand fixes crowd out no note, and only while some of it fits."""
    wording = Wording(task)
    for batches in source.nearest(Sought(task, task[:_EMBEDDED_LENGTH])):
        for batch in batches:
            fitting = [(memory, fit) for memory, closeness in batch if (fit := task_fit(wording, memory, closeness))]
            if not fitting:
                break
            yield from (one for one in fitting if one[0].is_for_tasks)


def _for_task(expected: Sequence[Recalled], fitting: Sequence[tuple[Recalled, float]], max_tokens: int) -> Brief:
    """What is likely to go wrong comes first. What people wrote and what is proven come before what was seen once."""
    near = _near_the_best(fitting)
    near.sort(key=lambda one: (not one[0].is_proven, -one[1] * (1 + one[0].entry.confidence), one[0].entry.title))
    ranked = _distinct([memory for memory, _ in near])
    skills = [memory.entry.content for memory in ranked if memory.part == "procedures"][: _MOST_LEARNED["procedures"]]
    # A skill's precautions may have given a fix already.
    ranked = [memory for memory in ranked if not any(f'"{memory.error}"' in skill for skill in skills if memory.error)]
    ranked = _distinct([*expected, *ranked])
    taken = Counter[str]()
    chosen = []
    for memory in ranked:
        is_learned = memory.is_lesson or not memory.is_written
        taken[memory.part] += is_learned
        if not is_learned or taken[memory.part] <= _MOST_LEARNED[memory.part]:
            chosen.append(memory)
    return _within(max_tokens, _BEFORE_A_TASK, chosen, len(ranked))


def _standing(ranked: Sequence[Recalled], commands: Sequence[ProjectCommand], max_tokens: int) -> Brief:
    """Commands are short and every task needs them, so a little room is kept for them."""
    chosen = _distinct(sorted(ranked, key=lambda memory: not memory.entry.recurs))
    told = _told(Brief(commands=[one for one in commands if one.is_told]), _STANDING)
    kept = min(len(told.model_dump_json()) // BYTES_PER_TOKEN, max_tokens // 4) if told.commands else 0
    advice = _within(max_tokens - kept, _STANDING, chosen, len(chosen))
    entries = [("commands", one) for one in sorted(commands, key=lambda one: not one.is_told)]
    return _with(advice, _STANDING, entries, max_tokens)


def _near_the_best(fitting: Sequence[tuple[Recalled, float]]) -> list[tuple[Recalled, float]]:
    """A proven memory is measured against the proven alone, so that no one-off crowds it out."""
    best: dict[tuple[BriefPart, bool], float] = {}
    for memory, fit in fitting:
        for rivals in ((memory.part, False), (memory.part, memory.is_proven)):
            best[rivals] = max(fit, best.get(rivals, 0))
    return [
        (one, fit) for one, fit in fitting if one.is_written or fit >= _SHARE_OF_BEST * best[one.part, one.is_proven]
    ]


def _distinct(ranked: Sequence[Recalled]) -> list[Recalled]:
    first: dict[str, Recalled] = {}
    for memory in ranked:
        first.setdefault(memory.error or f"{memory.entry.title}\n{memory.entry.content}", memory)
    return list(first.values())


def _within(max_tokens: int, opening: str, ranked: Sequence[Recalled], relevant: int) -> Brief:
    """As many of the first as fit, and then the beginning of the next."""
    budget = max_tokens * BYTES_PER_TOKEN
    length = max(_ENTRY_LENGTH, budget // (2 * max(min(len(ranked), 5), 1)))
    memories = [_cut(memory, length) for memory in ranked]

    def fits(shown: Sequence[Recalled]) -> bool:
        return is_within(_brief(opening, shown, relevant), max_tokens)

    count, too_many = 0, len(memories) + 1
    while too_many - count > 1:
        middle = (count + too_many) // 2
        count, too_many = (middle, too_many) if fits(memories[:middle]) else (count, middle)
    shown = memories[:count]
    least = _ENTRY_LENGTH // 3 if shown else _LEAST_LENGTH
    while count < len(ranked) and (length := length * 3 // 4) >= least:
        if fits(longer := [*shown, _cut(ranked[count], length)]):
            return _brief(opening, longer, relevant)
    return _brief(opening, shown, relevant) if fits(shown) else Brief(left_out=relevant)


def _cut(memory: Recalled, length: int) -> Recalled:
    entry = memory.entry
    if len(entry.content) <= length:
        return memory
    content = f"{beginning(entry.content, length)} (the rest: mem show {entry.id})"
    return memory.model_copy(update={"entry": entry.model_copy(update={"content": content})})


def _brief(opening: str, shown: Sequence[Recalled], relevant: int) -> Brief:
    parts = {part: [memory.entry for memory in shown if memory.part == part] for part in get_args(BriefPart)}
    return _told(Brief.model_validate({**parts, "left_out": relevant - len(shown)}), opening)


def _told(brief: Brief, opening: str) -> Brief:
    return brief.model_copy(update={"text": text_of(brief, opening)})
