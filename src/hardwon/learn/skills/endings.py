"""Judge whether a task ended well, where nobody said."""

from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.learn.rules import Table
from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.main_step import TAKES_BACK
from hardwon.learn.skills.purposes import Purpose
from hardwon.learn.steps import Step


@dataclass(frozen=True)
class Ending:
    main: Attempt
    later: Sequence[Attempt]
    last: Step


ENDED_WELL = Table[Ending, bool]("ended_well", True, "Its main step passed, and nothing spoke against it.")


@ENDED_WELL.rule(False, fires="user: Deploy cart → ./deploy.sh ✗ error: denied", spares="user: Deploy → ./deploy.sh")
def main_step_failed(ending: Ending) -> bool:
    """What the task was for did not happen."""
    return not ending.main.passed


@ENDED_WELL.rule(
    False,
    fires="user: Deploy → ./deploy.sh → ./smoke.sh ✗ error: 502 → cat app.log",
    spares="user: Deploy → ./deploy.sh → ./smoke.sh ✗ error: 502 → ./smoke.sh",
)
def left_failing(ending: Ending) -> bool:
    """Its last step, deed or check failed. A look at the logs after that does not make it a success."""
    checks = [one for one in ending.later if one.purpose is Purpose.CHECK]
    deeds = [one for one in ending.later if one.purpose is not Purpose.LOOK]
    return ending.last.failure is not None or any(one.failed for one in (*deeds[-1:], *checks[-1:]))


@ENDED_WELL.rule(False, fires="user: Deploy → make deploy → make rollback", spares="user: Roll back → make rollback")
def taken_back(ending: Ending) -> bool:
    """What was rolled back did not hold."""
    return any(one.key.endswith(TAKES_BACK) for one in ending.later)
