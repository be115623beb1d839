"""Follow each failure through the steps after it, to the step that shows it overcome."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from hardwon.learn.errors.failures import Result, hides_its_result
from hardwon.learn.fixes.differences import difference
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.fixes.progress import PROGRESS, NextError, Retry, is_same_error
from hardwon.learn.rules import Rule
from hardwon.learn.steps import Step
from hardwon.model.occurrences import Symptom

PATIENCE = 30
"""Steps after an error's last showing within which a success still counts."""
_LOOK_AHEAD = 8
"""Steps after a variant's success within which a closer retry is preferred."""


@dataclass
class Episode:
    symptom: Symptom
    failures: list[Retry]
    """Each time that the error showed, the first included."""
    detours: list[Retry] = field(default_factory=list)
    """Retries that only met another error."""
    confirmations: list[Retry] = field(default_factory=list)
    """The steps that may show it overcome."""
    progress: dict[int, Rule[bool]] = field(default_factory=dict)
    """Whether each retry that met another error got further, by its index."""

    def is_final(self, steps: Sequence[Step]) -> bool:
        """No later step can change it. Its last retry is judged by as many steps again."""
        return self.failures[-1].index + 2 * PATIENCE < len(steps)


def find_episodes(steps: Sequence[Step], start: int = 0, taken: Container[int] = ()) -> Iterator[Episode]:
    """Those that begin from `start` on. `taken` has the failures of the earlier ones."""
    followed: set[int] = set()
    for index, step in enumerate(steps[start:], start):
        if step.failure and step.failure.call and index not in followed and index not in taken:
            episode = Episode(step.failure.symptom, [Retry(index, step, step.failure.call, Likeness.SAME)])
            _follow(episode, steps)
            followed.update(failure.index for failure in episode.failures)
            yield episode


def _follow(episode: Episode, steps: Sequence[Step]) -> None:
    index = episode.failures[0].index
    deadline = index + PATIENCE
    while (index := index + 1) <= min(deadline, len(steps) - 1):
        if not (retry := _retry_in(episode, index, steps[index])):
            continue
        if is_same_error(episode.symptom, retry.step) and (retry.failed or not retry.step.failure):
            if retry.likeness < Likeness.SAME and any(_keeps_its_words(episode, one) for one in episode.confirmations):
                return
            episode.failures.append(retry)
            episode.confirmations.clear()
            deadline = index + PATIENCE
        elif retry.failed:
            if any(one.likeness > Likeness.LOOSE for one in episode.confirmations):
                return
            episode.progress[index] = PROGRESS.judge(_next_error(episode, retry, steps))
            if not episode.confirmations and episode.progress[index].verdict:
                episode.confirmations.append(retry)
                return
            episode.detours.append(retry)
        elif retry.step.ending.function is not hides_its_result:
            episode.confirmations.append(retry)
            if retry.likeness is Likeness.SAME:
                return
            deadline = min(deadline, index + _LOOK_AHEAD)


def _keeps_its_words(episode: Episode, variant: Retry) -> bool:
    """It dropped no flag that the error did not blame, so it did the work and did not just look."""
    removed = difference(episode.failures[-1].call, variant.call).removed
    return all(not word.startswith("-") or word in episode.symptom.error for word in removed)


def _retry_in(episode: Episode, index: int, step: Step) -> Retry | None:
    reached = [*step.completed, *([step.failure.call] if step.failure and step.failure.call else [])]
    failed = {episode.failures[0].call, episode.failures[-1].call}
    retries = [
        Retry(index, step, call, max(retry_of(earlier, call, episode.symptom.error).verdict for earlier in failed))
        for call in reversed(reached)
    ]
    best = max(retries, key=lambda retry: retry.likeness, default=None)
    if best and not best.likeness and step.failure and step.failure.call and step.result is Result.FAILED:
        # Another command that meets the very same error carries the episode on.
        same = step.failure.symptom.signature == episode.symptom.signature
        return Retry(index, step, step.failure.call, Likeness.LOOSE) if same else None
    return best if best and best.likeness else None


def _next_error(episode: Episode, retry: Retry, steps: Sequence[Step]) -> NextError:
    first, last = episode.failures[0], episode.failures[-1]
    following = range(retry.index + 1, min(retry.index + PATIENCE, len(steps)))
    return NextError(
        last,
        retry,
        changes=[call for step in steps[last.index + 1 : retry.index + 1] for call in step.completed],
        before=steps[max(first.index - PATIENCE, 0) : first.index],
        later=[later for index in following if (later := _retry_in(episode, index, steps[index]))],
    )
