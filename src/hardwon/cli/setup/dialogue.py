"""Say what will change, and ask."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import typer

from hardwon.cli.output import complain, say
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.installing import Change
from hardwon.model.problems import InvalidInputError


@dataclass
class Dialogue:
    yes: bool
    dry_run: bool
    has_problems: bool = False

    def agree_on(self, steps: Sequence[str]) -> None:
        """Returns only if they are to be taken."""
        say("This would:" if self.dry_run else "This will:", bold=True)
        for step in steps:
            say(f"  - {step}")
        if self.dry_run:
            raise typer.Exit(self.has_problems)
        try:
            is_agreed = self.yes or typer.confirm("Go on?", default=True)
        except typer.Abort:
            raise InvalidInputError(
                "there was no answer, and nothing was changed: add --yes to skip the question"
            ) from None
        if not is_agreed:
            say("Nothing was changed.")
            raise typer.Exit(1)
        say()

    def offer(self, question: str) -> bool:
        """What only a person's own answer decides."""
        try:
            return not self.yes and typer.confirm(question, default=False)
        except typer.Abort:
            return False

    def problem(self, text: str) -> None:
        """One that costs only its own step."""
        complain(f"mem: {text}")
        self.has_problems = True


def short(path: Path | str) -> str:
    return str(path).replace(f"{Path.home()}{os.sep}", f"~{os.sep}", 1)


def in_words(agent: Agent, changes: Sequence[Change]) -> str:
    return f"{agent.title}: {', '.join(f'{one.what} in {short(one.file)}' for one in changes)}"
