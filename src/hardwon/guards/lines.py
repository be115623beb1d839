"""Find the commands that a line would run, and which of them must pass for each to be reached."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hardwon.guards.tokens import END, Token, Tokens
from hardwon.programs import Command, carried, script_of, unwrap

MAX_COMMANDS = 2000
MAX_DEPTH = 30
_MAX_PATH = 4096

_CLOSERS = (")", "}", "then", "elif", "else", "fi", "do", "done", "esac", ";;", ";&", ";;&")
_REDIRECTS = ("<", ">", ">>", ">|", "<>", "<&", ">&", "&>", "&>>", "<<", "<<-", "<<<")


@dataclass(frozen=True, eq=False)
class Run:
    """One simple command."""

    layers: tuple[Command, ...]
    """What starts it, from the outside in, and last the command itself."""
    after: frozenset["Run"]
    """It is reached only if these pass."""
    fed_by: "Run | None" = None
    folder: str = ""
    """Where a `cd` earlier in the line went."""


class Line(NamedTuple):
    runs: tuple[Run, ...]
    decisive: frozenset[Run]
    """If the line exits with 0, these passed."""


@lru_cache(maxsize=8)
def read_line(text: str) -> Line:
    """What lies beyond the limits is not read."""
    runs: list[Run] = []
    decisive: frozenset[Run] = frozenset()
    with suppress(_TooMuchError):
        decisive = _Shell(runs, (), 0, "").script(text, frozenset())
    return Line(tuple(runs), decisive)


class _TooMuchError(Exception):
    pass


_Runs = frozenset[Run]
_NONE: _Runs = frozenset()


class _Shell:
    """Each method reads one construct, given what has passed, and returns what has passed if the construct does."""

    def __init__(self, runs: list[Run], outer: tuple[Command, ...], depth: int, folder: str) -> None:
        self._runs, self._outer, self._depth, self._folder = runs, outer, depth, folder
        self._exits_on_error = self._pipes_fail = False
        self._given = _NONE

    def script(self, text: str, given: _Runs) -> _Runs:
        self._given = given
        tokens = Tokens(text, self._substitution)
        passed = self._list(tokens, given)
        while tokens.take() is not END:  # a closer that nothing opened
            passed = self._list(tokens, given)
        return passed

    def _substitution(self, tokens: Tokens) -> None:
        given = self._given
        self._subshell(tokens, given)
        self._given = given

    def _subshell(self, tokens: Tokens, given: _Runs) -> _Runs:
        state = self._folder, self._exits_on_error, self._pipes_fail
        passed = self._list(tokens, given)
        self._folder, self._exits_on_error, self._pipes_fail = state
        return passed

    def _list(self, tokens: Tokens, given: _Runs) -> _Runs:
        passed = given
        with self._nested():
            while tokens.peek() is not END and not tokens.is_at(*_CLOSERS):
                if not tokens.take_if(";", "\n", "&"):
                    passed, given = self._chain(tokens, given)
                    self._given = given
        return passed

    def _chain(self, tokens: Tokens, given: _Runs) -> tuple[_Runs, _Runs]:
        """Also returns what has passed if the script goes on at all."""
        passed, is_alone, exits = self._pipeline(tokens, given), True, False
        while tokens.is_at("&&", "||"):
            is_and, is_alone = tokens.take().text == "&&", False
            self._given = passed if is_and else given
            self._skip_line_breaks(tokens)
            following = self._pipeline(tokens, self._given)
            exits = not is_and and any(_gives_up(run.layers[-1]) for run in following - given)
            passed = following if is_and else passed if exits else given
        if tokens.take_if("&"):
            return given, given
        return passed, passed if exits or (is_alone and self._exits_on_error) else given

    def _pipeline(self, tokens: Tokens, given: _Runs) -> _Runs:
        is_negated = tokens.take_if("!")
        passed = self._command(tokens, given, None)
        while tokens.take_if("|", "|&"):
            feeder = self._runs[-1] if self._runs else None
            self._skip_line_breaks(tokens)
            passed = self._command(tokens, given, feeder) | (passed if self._pipes_fail else _NONE)
        return given if is_negated else passed

    def _command(self, tokens: Tokens, given: _Runs, feeder: Run | None) -> _Runs:
        if tokens.is_at("(", "{"):
            passed = (self._subshell if tokens.take().text == "(" else self._list)(tokens, given)
            tokens.take_if(")", "}")
        elif tokens.is_at("if", "while", "until", "for", "select", "case", "[[", "function"):
            self._block(tokens, given)
            passed = given
        else:
            return self._simple(tokens, given, feeder)
        self._words(tokens)  # its redirections
        return passed

    def _block(self, tokens: Tokens, given: _Runs) -> None:
        keyword = tokens.take().text
        if keyword == "function":
            self._skip_past(tokens, "{")
            self._list(tokens, given)
            tokens.take_if("}")
        elif keyword == "[[":
            self._skip_past(tokens, "]]")
        elif keyword == "case":
            while self._skip_past(tokens, ")", "esac") == ")":
                self._list(tokens, given)
        elif keyword == "if":
            condition = self._list(tokens, given)
            while tokens.is_at("then", "elif", "else"):
                condition = self._list(tokens, condition if tokens.take().text == "then" else given)
            tokens.take_if("fi")
        else:
            if keyword in ("while", "until"):
                self._list(tokens, given)
            self._skip_past(tokens, "do")
            self._list(tokens, given)
            tokens.take_if("done")

    def _simple(self, tokens: Tokens, given: _Runs, feeder: Run | None) -> _Runs:
        words, document = self._words(tokens)
        if not words or (len(words) == 1 and tokens.take_if("(") and tokens.take_if(")")):  # a function's name
            return given
        return self._run(words, given, feeder, document.body if document else "")

    def _run(self, words: Sequence[str], given: _Runs, feeder: Run | None = None, stdin: str = "") -> _Runs:
        if len(self._runs) >= MAX_COMMANDS or self._depth > MAX_DEPTH:
            raise _TooMuchError
        command = unwrap(words)
        self._runs.append(run := Run((*self._outer, *command.wrappers, command), given, feeder, self._folder))
        inner = _Shell(self._runs, run.layers, self._depth + 1, self._folder)
        passed = given
        if command.program == "set":
            self._set(command.args)
        elif command.does("changes_folder") or command.program == "popd":
            target = "".join(one.word for one in command.operands[:1])
            self._folder = target and posixpath.join(self._folder, target)[:_MAX_PATH]
        elif script := script_of(command) or (stdin if command.does("is_shell") else ""):
            inner._set(command.args)
            passed = inner.script(script, given)
        for one in filter(None, carried(command)):
            passed |= inner.script(" ".join(one), given) if " " in one[0] else inner._run(one, given)
        return passed | {run}

    def _set(self, args: Sequence[str]) -> None:
        for before, arg in zip(["", *args], args, strict=False):
            if arg == "pipefail":
                self._pipes_fail = before.startswith("-")
            elif arg[:1] in ("-", "+") and arg[1:].isalpha() and "e" in arg:
                self._exits_on_error = arg.startswith("-")

    def _words(self, tokens: Tokens) -> tuple[list[str], Token | None]:
        """And the delimiter of its here-document."""
        words, document = [], None
        while not tokens.peek().is_operator or tokens.is_at(*_REDIRECTS):
            token = tokens.take()
            if not token.is_operator:
                words.append(token.text)
            elif not tokens.peek().is_operator:
                document = tokens.take_delimiter() if token.text in ("<<", "<<-") else tokens.take() and document
        return words, document

    def _skip_line_breaks(self, tokens: Tokens) -> None:
        while tokens.take_if("\n"):
            pass

    def _skip_past(self, tokens: Tokens, *texts: str) -> str:
        while tokens.peek() is not END and not tokens.is_at(*texts):
            tokens.take()
        return tokens.take().text

    @contextmanager
    def _nested(self) -> Iterator[None]:
        if self._depth > MAX_DEPTH:
            raise _TooMuchError
        self._depth += 1
        yield
        self._depth -= 1


def _gives_up(command: Command) -> bool:
    return command.program == "exit" and command.args != ("0",)
