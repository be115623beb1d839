"""Turn down a fix that rests on too little, or that could serve only the run that made it."""

import re

from hardwon.learn.commands.call import Effect
from hardwon.learn.errors.wordings import Role
from hardwon.learn.fixes.credit import Credit
from hardwon.learn.fixes.differences import difference, targets
from hardwon.learn.fixes.intent import Likeness

_LOOP = re.compile(r"(?:^|\| )(?:for \w+ in|while) ")


def is_doubtful(credit: Credit) -> bool:
    return _was_a_look(credit) or _is_an_experiment(credit) or (credit.guessed and _is_a_wild_guess(credit))


def _was_a_look(credit: Credit) -> bool:
    """An `ls` or a `grep` failed among other commands, and it was not for want of the program."""
    failure = credit.failure
    return failure.call.effect is Effect.VIEW and "not found" not in failure.step.report.output


def _is_an_experiment(credit: Credit) -> bool:
    """The agent rewrote a loop of its own, or wrote a long one on the spot."""
    if credit.corrected and _LOOP.search(credit.failure.call.text[:200]):
        return True
    return any(_LOOP.search(one.call.text[:200]) and one.call.text.count("\n") > 2 for one in credit.changes)


def _is_a_wild_guess(credit: Credit) -> bool:
    """A guess needs firm ground: which command failed, why, and that the same thing then worked."""
    failed, step = credit.failure.call, credit.failure.step
    work = [call for call in step.calls if call.effect not in (Effect.VIEW, Effect.NONE)]
    if len(work) > 2 or (len(work) > 1 and credit.corrected):
        return True
    if not credit.corrected or failed.form != "shell" or step.report.exception is not None:
        return False
    change = difference(failed, credit.confirmation.call)
    if not step.report.numbers(Role.ERROR, Role.COMPLAINT) and not any(word[:1] == "-" for word in change.added):
        return True
    return credit.confirmation.likeness is Likeness.LOOSE and not set(change.removed).isdisjoint(targets(failed.args))
