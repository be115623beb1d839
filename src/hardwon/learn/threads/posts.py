"""Split a message into clauses of prose, each with what was pasted in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hardwon.learn.threads.pasted import PROMPT, Paste, bare_error, read_block, read_span
from hardwon.learn.threads.shell_talk import bare_commands
from hardwon.learn.threads.verdicts import Verdict, verdict_of
from hardwon.model.chat import BOT_MARK

CODE = "\ue000"
"""Stands in a clause's words for each of its pastes."""
_HEAD, _TAIL = 4000, 12_000
_MOST_LINES = 200
_MOST_CLAUSES = 40
_QUOTES = str.maketrans({"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', CODE: "", "\r": "", "\0": ""})
_BOT = re.compile(r"(?i)(?:\[bot\]|[-_ .]bot)$|^(?:bot|slackbot|dependabot|jenkins|github|gitlab|pagerduty|sentry)$")
_LANGUAGE = re.compile(r"[\w+-]{0,12}\n")
_TRACEBACK = re.compile(r"Traceback \(most recent call last\):\n(?:(?:[ \t].*|File \".*)\n)+.*")
_SPAN = re.compile(r"`([^`\n]+)`")
_CLAUSE_END = re.compile(r"(?<=[.!?;])(?<!^\d\.)(?<!e\.g\.) +|,? (?=but\b|though\b|however\b)| [-\u2013\u2014] ")


@dataclass(frozen=True)
class Clause:
    words: str
    pastes: tuple[Paste, ...] = ()
    is_quoted: bool = False

    @property
    def commands(self) -> list[str]:
        return [command for paste in self.pastes for command in paste.commands]


@dataclass(frozen=True)
class Post:
    author: str
    text: str

    @property
    def is_bot(self) -> bool:
        return self.author.endswith(BOT_MARK) or _BOT.search(self.author[-40:]) is not None

    @cached_property
    def plain(self) -> str:
        """Of a length that is quick to read, and with straight quotes."""
        text = self.text if len(self.text) <= _HEAD + _TAIL else f"{self.text[:_HEAD]}\n{self.text[-_TAIL:]}"
        return text.translate(_QUOTES)

    @cached_property
    def clauses(self) -> list[Clause]:
        found: list[Clause] = []
        for index, part in enumerate(self.plain.split("```")[:_MOST_LINES]):
            if index % 2:
                _attach(found, read_block(part[label.end() :] if (label := _LANGUAGE.match(part)) else part))
            else:
                _read_prose(found, part)
        return found if len(found) <= 2 * _MOST_CLAUSES else [*found[:_MOST_CLAUSES], *found[-_MOST_CLAUSES:]]

    @property
    def error(self) -> str | None:
        return "\n".join(paste.error for clause in self.clauses for paste in clause.pastes if paste.error) or None

    @property
    def commands(self) -> list[str]:
        return [command for clause in self.clauses for command in clause.commands]


def _read_prose(found: list[Clause], text: str) -> None:
    if traceback := _TRACEBACK.search(text):
        _read_lines(found, text[: traceback.start()])
        _attach(found, Paste(error=traceback[0]))
        text = text[traceback.end() :]
    _read_lines(found, text)


def _read_lines(found: list[Clause], text: str) -> None:
    for line in list(filter(None, map(str.strip, text.split("\n"))))[:_MOST_LINES]:
        is_announced = line.startswith(">") or (bool(found) and found[-1].words.endswith((":", CODE)))
        if PROMPT.match(line):
            _attach(found, read_span(line))
            continue
        words, pastes = _without_pastes(line.lstrip("> ")[:2000], is_announced)
        if words == CODE and not line.startswith(">"):
            _attach(found, pastes[0])
            continue
        for part in _clauses_of(words.lower()):
            count = part.count(CODE)
            found.append(Clause(part, tuple(pastes[:count]), line.startswith(">")))
            del pastes[:count]


def _clauses_of(words: str) -> Iterator[str]:
    """A comma parts them only where one side says that something failed, and the other that something worked."""
    for sentence in filter(None, _CLAUSE_END.split(words)):
        parts = re.split(r", | and (?=then|now|the )", sentence)
        yield from parts if len(parts) > 1 and set(map(verdict_of, parts)) >= set(Verdict) else [sentence]


def _without_pastes(line: str, is_announced: bool) -> tuple[str, list[Paste]]:
    spans = {found.span(): (read_span(found[1]), found[1]) for found in _SPAN.finditer(line)}
    # Marked code is blanked, and each position stays what it was.
    prose = _SPAN.sub(lambda found: CODE * len(found[0]), line)
    has_error = any(paste.error for paste, _ in spans.values())
    if not has_error and (span := bare_error(prose, is_announced=is_announced)):
        spans = {at: one for at, one in spans.items() if at[1] <= span[0] or at[0] >= span[1]}
        spans[span] = Paste(error=line[slice(*span)]), ""
        prose = prose[: span[0]] + CODE * (span[1] - span[0]) + prose[span[1] :]
    spans |= {span: (Paste((line[slice(*span)],)), "") for span in bare_commands(prose)}
    words, pastes, end = [], [], 0
    for (start, stop), (paste, marked) in sorted(spans.items()):
        is_pasted = bool(paste.commands or paste.error)
        words += [line[end:start], CODE if is_pasted else marked]
        pastes += [paste] * is_pasted
        end = stop
    return "".join(words) + line[end:], pastes


def _attach(found: list[Clause], paste: Paste) -> None:
    """A block belongs to the words that lead up to it."""
    if not paste.commands and not paste.error:
        return
    if found and not found[-1].is_quoted and not found[-1].words.endswith((".", "!", "?")):
        found[-1] = Clause(f"{found[-1].words} {CODE}", (*found[-1].pastes, paste))
    else:
        found.append(Clause(CODE, (paste,)))
