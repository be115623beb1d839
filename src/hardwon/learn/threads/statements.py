"""Draft the decisions and how-tos that people state."""

import re
from collections.abc import Sequence

from hardwon.learn.threads.posts import Post
from hardwon.learn.threads.suggestions import has_failed, suggested_in
from hardwon.learn.threads.writing import retold, title_of
from hardwon.learn.words import shorten
from hardwon.model import limits
from hardwon.model.chat import Draft

_DECIDED = re.compile(
    r"""\b(?: (?:we|team)(?:'ve|[ ]have|[ ]has|[ ]all)?[ ](?:decided|agreed|settled[ ]on|chose)
    | (?:decision|decided|agreed)(?=:) | (?:the[ ]|final[ ])decision[ ](?:is|was) | it's[ ]decided
    | (?:let's|we'll|we[ ]will)[ ](?:go[ ]with|stick[ ]with|standardi[sz]e)
    | we(?:'re|[ ]are)[ ](?:going|sticking)[ ]with | from[ ]now[ ]on | going[ ]forward | new[ ]policy )\b""",
    re.VERBOSE,
)
_UNDECIDED = re.compile(r"\b(?:if|once|until|whether|when|before|maybe|perhaps|not sure|i think|should we|propose)\b")
_TAKEN_BACK = re.compile(r"\b(?:scratch that|on second thought|let's (?:hold off|revisit)|not decided|undecided)\b")
_SMALL_TALK = re.compile(r"\b(?:lunch|dinner|pizza|coffee|drinks|restaurant|sushi|tacos|party|birthday)\b")
_ASKS_HOW = re.compile(
    r"\b(?:how (?:do|can|should|would|does) (?:i|we|you|one)|know how to"
    r"|^how to(?=.{0,200}\?)|what'?s the (?:\w+ )?(?:way|command))\b"
)
_TELLS_HOW = re.compile(
    r"\b(?:how[- ]to|here'?s how|here is how|steps (?:to|for)|for (?:future )?reference|til|psa|tip|runbook)\b"
    r"|^(?:fyi\W+)?to \w+ .{3,100}[,:]|\b(?:if you (?:ever )?|whenever you |anyone who )(?:needs?|wants?) to\b",
    re.MULTILINE,
)
_NUMBERED = re.compile(r"^ {0,4}\d{1,2}[.)] +(\S.*)", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?]) +|\n")
_ENOUGH_WORDS = 6


def decision_in(posts: Sequence[Post]) -> Draft | None:
    """The last one counts."""
    for post in reversed(posts):
        lowered = "" if post.is_bot else post.plain.lower()
        if _TAKEN_BACK.search(lowered) and not _DECIDED.search(lowered):
            return None
        for sentence in _SENTENCE_END.split(post.plain) if _DECIDED.search(lowered) else ():
            words = sentence.lower()
            if not (cue := _DECIDED.search(words)) or words.endswith("?") or _UNDECIDED.search(words, 0, cue.start()):
                continue
            told = retold([posts[0], post])
            if len(told.split()) > _ENOUGH_WORDS and not words.startswith(">") and not _SMALL_TALK.search(told.lower()):
                reason = f'{_who(post)} states a decision: "{cue[0]}"'
                return Draft(kind="decision", reason=reason, title=title_of(sentence), content=told)
    return None


def how_to_in(posts: Sequence[Post]) -> Draft | None:
    question = None
    found = None
    for post in posts:
        if post.is_bot:
            continue
        lowered = post.plain.lower()
        if question is None and found is None and asks_how(post):
            question = post
        elif question and post.author == question.author and any(map(has_failed, post.clauses)):
            found = None
        elif not found and (question or _TELLS_HOW.search(lowered)) and (steps := _steps(post)):
            asked = "a question of how, and an answer" if question else "instructions"
            found = Draft(
                kind="how_to",
                reason=f"{asked} from {_who(post)} in {len(steps)} step{'s' * (len(steps) > 1)}",
                title=title_of((question or post).plain),
                content=retold([question or post, post]),
                steps=tuple(steps[: limits.MAX_STEPS]),
            )
    return found


def asks_how(post: Post) -> bool:
    return _ASKS_HOW.search(post.plain.lower()) is not None


def _steps(post: Post) -> list[str]:
    """Its commands, or its numbered items if some of them have no command."""
    if post.error:
        return []
    items, suggestions = _NUMBERED.findall(post.plain), suggested_in(post, 0, None)
    commands = post.commands if not suggestions and "?" not in post.plain else []
    commands = suggestions[0].steps if suggestions else commands
    return items if len(items) > max(1, len(post.commands)) else commands


def _who(post: Post) -> str:
    return shorten(post.author, 60) or "someone"
