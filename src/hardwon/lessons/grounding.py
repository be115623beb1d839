"""Check a claim against the run: a lesson is in a person's own words, and is no echo of what a tool printed."""

import re
from collections.abc import Sequence
from functools import cached_property

from hardwon.learn.recalled import MARK
from hardwon.lessons.comparing import Closeness
from hardwon.lessons.own_words import GAP
from hardwon.lessons.stance import stance_of
from hardwon.lessons.turns import words_of
from hardwon.model.evidence import Record
from hardwon.model.guards import Guard
from hardwon.model.lessons import Saying

_WORD = re.compile(r"\w+")
_SYMBOL = re.compile(r"\w+|[^\w\s`'\"]")
_CODE = re.compile(r"`([^`]+)`|(\S*(?:://|\||\$\(|\w/\w|(?<![\w-])--?[a-z])\S*)")
_LONG_QUOTE = 7
"""Words. Nobody types so many by chance just as a tool printed them."""
_PHRASE = 3
_BEARING = 0.25
_TURNS_BEFORE = 3
_OF_GIT = ("git commit", "git push")


def quoted_in(words: str, quote: str) -> str | None:
    """The quote as it stands in the person's words, whatever became of its punctuation and letter case."""
    sought = _WORD.findall(quote)
    if not sought or len(quote) > 2 * len(words):
        return None
    found = re.search(r"(?<!\w)[`(\"']?" + r"\W+".join(map(re.escape, sought)) + r"(?!\w)[`)\"'.!?]*", words, re.I)
    return found[0] if found and GAP not in found[0] else None


def code_in(statement: str) -> list[str]:
    """Its commands, flags, paths and addresses."""
    return [span or token.strip("\"'(),.:;") for span, token in _CODE.findall(statement)]


class Grounds:
    """One run."""

    def __init__(self, run_id: str | None, records: Sequence[Record], closeness: Closeness) -> None:
        self._run_id = run_id
        self._records = records
        self._closeness = closeness

    def checked(self, position: int, saying: Saying) -> Saying | None:
        """With the quote as it was written, and without a guard that names a command which nobody ran or said."""
        quote = quoted_in(self._words.get(position, ""), saying.quote)
        if not quote or self._was_printed(position, quote):
            return None
        if saying.finder in ("agent", "distiller") and not self._follows_from(position, saying.statement):
            return None
        guard = saying.guard if saying.guard and self._holds(position, saying.guard) else None
        return saying.model_copy(update={"quote": quote, "guard": guard})

    def _was_printed(self, position: int, quote: str) -> bool:
        bare = _bare(quote)
        return bare.count(" ") > _LONG_QUOTE and any(bare in text for at, text in self._printed if at < position)

    def _follows_from(self, position: int, statement: str) -> bool:
        """A model worded it, and may have been told what to say by the text around the person's."""
        said = "\n".join([words for at, words in self._words.items() if at <= position][-_TURNS_BEFORE:])
        own, terms = _bare(said), stance_of(statement).terms
        if not terms or not all(self._was_given(code, said) for code in code_in(statement)):
            return False
        phrases = [phrase for phrase in _phrases(statement) if phrase not in own]
        echoes = (sum(phrase in text for phrase in phrases) for at, text in self._printed if at <= position)
        if phrases and 2 * max(echoes, default=0) > len(_phrases(statement)):
            return False
        if len(terms & stance_of(said[-1000:]).terms) >= _BEARING * len(terms):
            return True
        return (self._closeness(statement, self._words[position]) or 0) >= _BEARING

    def _was_given(self, code: str, said: str) -> bool:
        """A name or a path is the conversation's subject. A flag or a short command may be one that the agent ran."""
        spelled, is_plain = _spelled(code), not _can_harm(code)
        if spelled in _spelled(said) or (is_plain and " " not in code and not code.startswith("-")):
            return True
        return is_plain and any(spelled in _spelled(_agents_part(record)) for record in self._records)

    def _holds(self, position: int, guard: Guard) -> bool:
        """What a guard tells an agent to run must be the person's. What it stops may be the agent's."""
        said = "\n".join(words for at, words in self._words.items() if at <= position)
        own, ran = _bare(said), [_bare(record.command or "") for record in self._records]
        offered = all(_spelled(command) in _spelled(said) for command in (guard.instead, guard.require) if command)
        stopped = [_bare(command) for command in (guard.never, guard.before) if command and command not in _OF_GIT]
        return offered and all(any(command in text for text in (own, *ran)) for command in stopped)

    @cached_property
    def _words(self) -> dict[int, str]:
        said = ((record.source_position or 0, words_of(self._run_id, record)) for record in self._records)
        return {position: words for position, words in said if words}

    @cached_property
    def _printed(self) -> list[tuple[int, str]]:
        """What tools printed, and what people pasted."""
        printed = []
        for record in self._records:
            position = record.source_position or 0
            if record.role != "assistant" and (GAP in (own := self._words.get(position, GAP)) or MARK in record.text):
                text = _bare(record.text)
                for piece in own.split(GAP):
                    text = text.replace(_bare(piece), " ", 1)
                printed.append((position, text))
        return printed


def _agents_part(record: Record) -> str:
    return record.text if record.role == "assistant" else record.command or ""


def _can_harm(code: str) -> bool:
    """An address, a pipe or a whole command, which only the person may have given."""
    return "://" in code or "|" in code or "$(" in code or code.count(" ") > 2


def _phrases(text: str) -> list[str]:
    words = _bare(text).split()
    return [f" {' '.join(words[at : at + _PHRASE])} " for at in range(len(words) - _PHRASE + 1)]


def _spelled(text: str) -> str:
    """With its symbols, since `rm -rf ~` is not `rm -rf`."""
    return f" {' '.join(_SYMBOL.findall(text.lower()))} "


def _bare(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "
