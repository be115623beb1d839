"""What `mem ingest` does about lessons: say what the repositories know already, and tell the person what waits."""

from collections import defaultdict
from pathlib import Path

from cachetools import TTLCache

from hardwon.cli.checkouts import project_here, share_instructions
from hardwon.cli.intake import Intake
from hardwon.cli.output import counted, say
from hardwon.model.problems import HardwonError
from hardwon.settings import Settings

_FRESH_SECONDS = 600
_MOST_PROJECTS = 10_000


class LessonUpkeep:
    """It remembers what it did, so that `--watch` does not repeat it for each new record."""

    def __init__(self, named: str | None) -> None:
        self._named = named
        self._shared = TTLCache[str, bool](_MOST_PROJECTS, _FRESH_SECONDS)
        self._told: dict[str, int] = {}

    def share_instructions(self, intake: Intake) -> None:
        folders = defaultdict(list)
        for status, run_id in intake.stored:
            if (folder := Path(intake.folders.get(run_id or "", ""))).is_absolute():
                folders[status.project].append(folder)
        for project in sorted(folders.keys() - self._shared.keys()):
            share_instructions(intake.memory, project, set(folders[project]), self._named)
            self._shared[project] = True

    def say_waiting(self, intake: Intake) -> None:
        projects = {status.project for status, _ in intake.stored}
        try:
            counts = {project: intake.memory.proposals(project=project, limit=1).lessons for project in projects}
        except HardwonError:
            return  # the runs are stored, and a reminder is not worth failing for
        if any(count > self._told.get(project, 0) for project, count in counts.items()):
            total = sum(counts.values())
            command = _review_command([project for project, count in counts.items() if count])
            say(f"{counted(total, 'lesson')} {'waits' if total == 1 else 'wait'} for your approval: {command}")
        self._told |= counts


def _review_command(projects: list[str]) -> str:
    here = project_here(None)
    if here is None or projects == [here]:
        return "mem review"
    return "MEM_PROJECT= " * bool(Settings.read().project) + "mem review --everywhere"
