"""Follow a thread from its problem, through what was suggested and tried, to what is said to have worked."""

import re
from dataclasses import dataclass, field

from hardwon.learn.errors.symptoms import read_symptom
from hardwon.learn.threads.posts import CODE, Clause, Post
from hardwon.learn.threads.suggestions import (
    Suggestion,
    by_whoever_is_named,
    has_failed,
    joined,
    referred_to,
    suggested_in,
)
from hardwon.learn.threads.verdicts import OF_ITSELF, OTHER_CAUSE, Verdict, verdict_of

_MOVED_ON = re.compile(r"\b(?:now|different|another|new|next|further|progress)\b")
_TRIED = re.compile(r"\b(?:tried|already|even)\b")
_PUTS_OFF = re.compile(r"\b(?:will|i'll|trying|let me|one sec|on it)\b|^\W*(?:ok|okay|thanks)\W*$")


@dataclass
class Solution:
    confirmed_by: Post
    suggestion: Suggestion | None
    """None when no command is said to have done it."""
    candidates: int = 0
    """How many suggestions it could have been."""


@dataclass
class Dialogue:
    question: Post
    error: str | None = None
    command: str | None = None
    suggestions: list[Suggestion] = field(default_factory=list)
    solution: Solution | None = None
    _asker_spoke_at: int = 0

    def hear(self, post: Post, position: int) -> None:
        is_asker = post.author == self.question.author or self.question.is_bot
        if post.is_bot and post is not self.question:
            return
        if is_asker and (post.error or post is self.question):
            self._hear_error(post)
        if post.is_bot:
            return
        own = suggested_in(post, position, self.command)
        self._hear_how(post, own)
        mentioned: list[Suggestion] = []
        for clause in post.clauses:
            here = [one for one in (*self.suggestions, *own) if set(one.steps) & set(clause.commands)]
            mentioned = here or mentioned
            verdict = None if clause.is_quoted else verdict_of(clause.words)
            if verdict is Verdict.WORKED:
                self._worked(post, clause, mentioned, own, is_asker)
            elif is_asker and (has_failed(clause) or (post is self.question and _TRIED.search(clause.words))):
                self._failed(post, clause, mentioned)
                mentioned = []
        self.suggestions = joined(self.suggestions, own, post)
        if post is self.question and not self.solution:
            self.suggestions = []
        if post.author == self.question.author and not _PUTS_OFF.search(post.plain.lower()):
            self._asker_spoke_at = position

    def _hear_how(self, post: Post, own: list[Suggestion]) -> None:
        """Whoever said only that it is solved may go on to say by what."""
        solved = self.solution
        if solved and not solved.suggestion and post.author == solved.confirmed_by.author:
            choices = self.suggestions if solved.candidates else []
            if named := own[-1] if own else referred_to(Clause(post.plain.lower()), choices):
                self.solution = Solution(post, named)

    def _hear_error(self, post: Post) -> None:
        if self.error is None:
            self.error, self.command = post.error, _failing_command(post) or self.command
        elif post.error and not self.solution and _is_another(post, self.error):
            # It may be a suggestion's own error. Otherwise the first is past, and what follows is about this one.
            command = _failing_command(post)
            if not any(command in one.steps for one in self.suggestions):
                self.error, self.command = post.error, command or self.command

    def _failed(self, post: Post, clause: Clause, mentioned: list[Suggestion]) -> None:
        named = mentioned or list(filter(None, [referred_to(clause, self.suggestions)]))
        solved = self.solution
        if solved and solved.confirmed_by is post and named and solved.suggestion not in named:
            pass  # "the second worked, the first did not"
        elif solved and post.error and self.error and _differ(post.error, self.error):
            return  # another problem, after this one was solved
        elif solved and (not named or solved.suggestion in named):
            named, self.solution = list(filter(None, [solved.suggestion])), None
        elif not named and not any(self._names_one(other) for other in post.clauses if has_failed(other)):
            named = self.suggestions
        for one in named:
            one.has_failed = True

    def _worked(
        self, post: Post, clause: Clause, mentioned: list[Suggestion], own: list[Suggestion], is_asker: bool
    ) -> None:
        if self.solution and self.solution.suggestion:
            is_askers_word = self.solution.confirmed_by.author == self.question.author
            if is_askers_word or not is_asker or self.solution.confirmed_by is post:
                return
        if post is self.question and not (mentioned or own or self.error):
            return
        meant = self._meant(post, clause, mentioned, own)
        is_witness = len(meant) == 1 and "works" not in clause.words and (meant[0].author != post.author or own)
        if is_asker or is_witness:
            self.solution = Solution(post, meant[0] if len(meant) == 1 else None, len(meant))

    def _meant(
        self, post: Post, clause: Clause, mentioned: list[Suggestion], own: list[Suggestion]
    ) -> list[Suggestion]:
        words = " ".join(one.words for one in post.clauses if not one.is_quoted and not has_failed(one))
        if OF_ITSELF.search(words):
            return []
        untried = [one for one in own if not one.has_failed]
        if mentioned and untried and set(mentioned[0].steps) <= set(untried[-1].steps):
            return untried[-1:]
        if mentioned or (untried and not re.search(r"\b(?:also|too|as well)\b", words)):
            return mentioned[-1:] or untried[-1:]
        open_ones = [one for one in self.suggestions if not one.has_failed]
        if len(open_ones) == 2 and re.search(r"\bboth\b", words):
            first, second = open_ones
            return [Suggestion(first.author, first.position, [*first.steps, *second.steps])]
        named = referred_to(clause, self.suggestions) or referred_to(Clause(words), open_ones)
        if not named and OTHER_CAUSE.search(words):
            return []
        latest = [one for one in open_ones if one.position > self._asker_spoke_at] or open_ones
        meant = [named] if named else by_whoever_is_named(words, open_ones) or latest
        if untried and len(meant) == 1:  # "that worked, but I also had to run …"
            return [Suggestion(meant[0].author, meant[0].position, [*meant[0].steps, *untried[-1].steps])]
        return meant or untried[-1:]

    def _names_one(self, clause: Clause) -> bool:
        return bool(clause.commands or referred_to(clause, self.suggestions))


def _is_another(post: Post, error: str) -> bool:
    return any(_MOVED_ON.search(clause.words) for clause in post.clauses) and _differ(post.error or "", error)


def _differ(one: str, other: str) -> bool:
    return read_symptom(one).signature != read_symptom(other).signature


def _failing_command(post: Post) -> str | None:
    """The one that the error was pasted under, or else the nearest that is not told of as a remedy."""
    last = None
    for index, clause in enumerate(post.clauses):
        for before, paste in zip(clause.words.split(CODE), clause.pastes, strict=False):
            if paste.commands and (paste.error or not _TRIED.search(before) or last is None):
                last = paste.commands[-1]
            if paste.error:
                return last or _command_after(post.clauses[index : index + 2])
    return last


def _command_after(clauses: list[Clause]) -> str | None:
    for clause in clauses:
        for before, paste in zip(clause.words.split(CODE), clause.pastes, strict=False):
            if paste.commands and re.search(r"\b(?:when|whenever|from|on|during|running|every time)\b", before):
                return paste.commands[-1]
    return None
