"""Learn from a repository's logs, commits and instruction files, with progress bars."""

import math
import shlex
from collections.abc import Sequence
from pathlib import Path

from rich.progress import Progress

from hardwon.cli.output import complain, counted, say
from hardwon.cli.progress import progress_bars
from hardwon.cli.setup.dialogue import Dialogue
from hardwon.client import Memory
from hardwon.client.learning_ahead import learning_ahead
from hardwon.hooks import installing
from hardwon.hooks.agents.protocol import Agent
from hardwon.importing.commits import import_commits
from hardwon.importing.git_history import GitHistory
from hardwon.importing.instructions import send_instructions
from hardwon.model.problems import ForbiddenError, InvalidInputError, TooLargeError
from hardwon.repositories import Repository, follow_rename
from hardwon.setup.connections import excluded_by
from hardwon.setup.past_logs import LogFinder, LogImport, log_files

_PROBLEMS_SHOWN = 5


class Past:
    def __init__(self, repository: Repository, project: str, agents: Sequence[Agent], dialogue: Dialogue) -> None:
        self._root, self._project, self._dialogue = Path(repository.root), project, dialogue
        self._exclude = excluded_by(agents)
        finder = LogFinder(repository)
        with progress_bars() as bars:
            files = {agent: log_files(installing.logs_of(agent)) for agent in agents}
            self._logs = {
                agent: finder.find(iter(bars.track(own, description=f"Looking through {agent.title}'s logs")))
                for agent, own in files.items()
            }
        _name(finder.unreadable)
        self.former_folders = sorted(finder.gone)
        self._commits = GitHistory(self._root, "").count()

    def steps(self, *, is_shared: bool) -> list[str]:
        counts = {agent: sum(log.conversations for log in logs) for agent, logs in self._logs.items() if logs}
        sources = [f"{counted(count, 'conversation')} of {agent.title}" for agent, count in counts.items()]
        sources += [counted(self._commits, "commit")] * bool(self._commits)
        steps = [f"Learn from this repository's past, with secrets redacted: {', '.join(sources)}"] * bool(sources)
        sharing = "Send those conversations to the service, where your team can read them (--no-past sends none)"
        return steps + [sharing] * bool(is_shared and counts)

    def learn(self, memory: Memory) -> None:
        logs = LogImport(memory, self._project, self._exclude)
        try:
            self._share_instructions(memory)
            with progress_bars() as bars:
                self._learn_logs(logs, bars)
                bar = bars.add_task("Reading commits", total=self._commits)
                commits = import_commits(
                    memory, self._root, project=self._project, progress=lambda seen, _: bars.update(bar, completed=seen)
                )
        except ForbiddenError as error:
            say(f"The past was not imported: {error}")
            return
        _name(logs.problems)
        news = [counted(count, noun) for count, noun in ((len(logs.runs), "run"), (commits.added, "commit")) if count]
        say(f"Learned from {' and '.join(news)}." if news else "The logs and commits hold nothing new.")
        if passed_over := [f"{count:,} {reason}" for reason, count in commits.passed_over.items()]:
            say(f"Commits passed over: {'; '.join(passed_over)}.", dim=True)
        self._gather(memory, list(logs.strays))

    def _share_instructions(self, memory: Memory) -> None:
        """First, so that no lesson repeats them."""
        try:
            send_instructions(memory, self._root, self._project)
        except ForbiddenError:
            pass  # someone with a better key will
        except (InvalidInputError, TooLargeError) as error:
            complain(f"mem: the instruction files were not sent, so a lesson may repeat them: {error}")

    def _learn_logs(self, logs: LogImport, bars: Progress) -> None:
        found = [log for own in self._logs.values() for log in own]
        with learning_ahead([log.path for log in found]):
            for log in bars.track(found, description="Reading logs"):
                logs.take(log)
        for sent in bars.track(logs.statuses, description="Learning"):
            status = logs.memory.ingest_status(sent.ingest_id, project=sent.project, wait=math.inf)
            if status.status == "failed":
                self._dialogue.problem(f"a run was not learned ({status.error}): see `mem retry {status.ingest_id}`")

    def _gather(self, memory: Memory, strays: list[str]) -> None:
        """A join cannot be undone, so it takes a person's own answer."""
        held = memory.status().projects
        if not (strays := [one for one in strays if one in held]):
            return
        say(f"Some of this repository's conversations are in {', '.join(strays)}, which agents here do not read.")
        if self._project in held and self._dialogue.offer(f"Move all that is there into {self._project}, for good?"):
            for stray in strays:
                memory.join_projects(stray, self._project)
                follow_rename(stray, self._project)
            say(f"Joined {counted(len(strays), 'project')} to {self._project}.")
        else:
            say(f"To join them: {shlex.join(['mem', 'projects', 'join', *strays, self._project])}")


def _name(problems: Sequence[str]) -> None:
    for problem in problems[:_PROBLEMS_SHOWN]:
        complain(f"mem: {problem}")
    if len(problems) > _PROBLEMS_SHOWN:
        complain(f"mem: and {counted(len(problems) - _PROBLEMS_SHOWN, 'more file')}, which `mem ingest` names")
