"""One thing that a step did: a shell command, a piece of code, an edit or an API call."""

import shlex
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import Literal

from hardwon.learn.words import terms
from hardwon.programs import Command, Trait, unwrap

_SAY_WHERE = ("-C", "-c", "-R", "-n", "--repo", "--namespace")


class Effect(Enum):
    """In rising order: the stage of a pipeline with the highest effect is what the pipeline is for."""

    NONE = auto()
    """`echo`, `sleep`."""
    VIEW = auto()
    """It prints content, so an error in its output is not its own: `cat`, `grep`, `ls`."""
    QUERY = auto()
    """It can fail, and changes nothing: `git status`, a `select`, a test run."""
    UNKNOWN = auto()
    CHANGE = auto()


@dataclass(frozen=True)
class Edit:
    path: str
    before: str
    """Empty when it is not known."""
    after: str
    replacements: int = 1


@dataclass(frozen=True)
class Call:
    form: Literal["shell", "code", "edit", "api"]
    text: str
    """As it would be run again, without a trailing `| tail`."""
    program: str
    effect: Effect
    args: tuple[str, ...] = ()
    launcher: tuple[str, ...] = ()
    """What comes before the arguments: variables, wrappers, and the program as it was spelled."""
    folder: str = ""
    """Where a `cd` earlier in the same command went."""
    writes: tuple[str, ...] = ()
    body: str = ""
    """Its standard input, or its code."""
    edit: Edit | None = None
    joiner: str = " && "
    """What stands between its `cd` and its text."""

    @cached_property
    def command(self) -> Command:
        """What the facts about programs say of it. A tool's name is read as a verb."""
        if self.form != "shell":
            tool = self.text.partition(" ")[0].rpartition("__")[2].replace(".", "_")
            return Command("", (tool,) if self.form == "api" else ())
        wrappers = unwrap(self.launcher[-40:]).wrappers if self.launcher[1:] else ()
        return Command(self.program, self.args, self.launcher, wrappers)

    def does(self, trait: Trait) -> bool:
        return self.command.does(trait)

    @property
    def verb(self) -> tuple[str, ...]:
        return self.command.verb

    @property
    def family(self) -> str:
        return self.command.family

    @property
    def test_filter(self) -> str:
        return self.command.test_filter

    @property
    def line(self) -> str:
        """The text with its `cd`, unless that leads into one particular checkout."""
        is_portable = self.folder and not self.folder.startswith(("/", "~", "$")) and self.folder[1:2] != ":"
        return f"cd {shlex.quote(self.folder)}{self.joiner}{self.text}" if is_portable else self.text

    @cached_property
    def operands(self) -> tuple[str, ...]:
        return tuple(arg for arg in self.args if not arg.startswith("-"))

    @cached_property
    def subcommands(self) -> tuple[str, ...]:
        """The operands without those that only say where to work, as in `git -C shop status`."""
        pairs = pairwise(["", *self.args])
        return tuple(word for flag, word in pairs if flag not in _SAY_WHERE and not word.startswith("-"))

    @cached_property
    def terms(self) -> frozenset[str]:
        """The names that it touches."""
        variables = [word for word in self.launcher if "=" in word or "/" in word]
        return terms(" ".join([*self.writes, *variables, *self.args, self.body]))
