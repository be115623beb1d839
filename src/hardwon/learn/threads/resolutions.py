"""Draft what a thread that solved a problem teaches."""

import re
from collections.abc import Sequence

from hardwon.learn.errors.symptoms import read_symptom
from hardwon.learn.threads.dialogue import Dialogue, Solution
from hardwon.learn.threads.posts import Post
from hardwon.learn.threads.verdicts import OF_ITSELF, THANKS, WORKED
from hardwon.learn.threads.writing import retold, title_of
from hardwon.learn.words import shorten
from hardwon.model import limits
from hardwon.model.chat import Draft

_TROUBLE = re.compile(
    r"\b(?:errors?|fail\w*|broken?|breaks|crash\w*|stuck|hang(?:s|ing)|times? out|timing out|is down|cannot"
    r"|can'?t(?! (?:make it|attend|join|come|wait|do|believe))|unable"
    r"|(?:won|doesn|isn|aren)'?t \w+|not working|stopped working|slow|flaky|keeps? \w+ing|[45]\d\ds?)\b"
)
_ENOUGH_TO_EXPLAIN = 7
"""Words, in a confirmation that has no other answer before it."""


def resolution_in(posts: Sequence[Post]) -> Draft | None:
    is_thanked = len(posts) > 2 and THANKS.search(posts[-1].plain.lower())
    if not is_thanked and not any(WORKED.search(post.plain.lower()) for post in posts if not post.is_bot):
        return None
    start = next((index for index, post in enumerate(posts) if _opens_a_problem(post, posts[0])), None)
    if start is None:
        return None
    dialogue = Dialogue(posts[start])
    for position, post in enumerate(posts[start:]):
        dialogue.hear(post, position)
    if dialogue.solution:
        return _draft(dialogue, dialogue.solution, posts[start:])
    return _unconfirmed(dialogue, posts[start:]) if is_thanked else None


def states_a_problem(post: Post) -> bool:
    return bool(_TROUBLE.search(post.plain.lower()) or post.error)


def _opens_a_problem(post: Post, first: Post) -> bool:
    """A bot's alert can open a thread, but its chatter within one is no problem of anyone's."""
    return post is first and bool(post.error) if post.is_bot else states_a_problem(post)


def _unconfirmed(dialogue: Dialogue, posts: Sequence[Post]) -> Draft | None:
    """Thanks confirm no command, but the thread is worth a look."""
    answers = [posts[one.position] for one in dialogue.suggestions if not one.has_failed]
    cause = read_symptom(dialogue.error, dialogue.command).error if dialogue.error else ""
    if not cause or not answers or posts[-1].author != dialogue.question.author:
        return None
    return Draft(
        kind="resolution",
        reason="an error, a suggestion and thanks, but no word that it worked",
        title=title_of(cause),
        content=retold([dialogue.question, *answers[-3:], posts[-1]]),
        error=dialogue.error,
        command=dialogue.command,
    )


def _draft(dialogue: Dialogue, solution: Solution, posts: Sequence[Post]) -> Draft | None:
    question, confirmation, suggestion = dialogue.question, solution.confirmed_by, solution.suggestion
    error = dialogue.error or next((post.error for post in posts if post.is_bot and post.error), None)
    cause = read_symptom(error, dialogue.command).error if error else ""
    problem, who = "an error" if cause else "a problem", shorten(confirmation.author, 60) or "someone"
    end = next(index for index, post in enumerate(posts) if post is confirmation)
    if suggestion:
        answers = [posts[suggestion.position]]
        reason = f"{problem}, and a command that {who} says worked"
    else:
        answers = [post for post in posts[1:end] if not post.is_bot and post.author != confirmation.author][-3:]
        explains = len(confirmation.plain.split()) >= _ENOUGH_TO_EXPLAIN and confirmation is not question
        if not (answers or explains) or OF_ITSELF.search(confirmation.plain.lower()):
            return None
        how = f"not by which of {solution.candidates} suggestions" if solution.candidates else "by no command"
        reason = f"{problem} that {who} says is solved, but {how}"
    return Draft(
        kind="resolution",
        reason=reason,
        title=title_of(cause or question.plain),
        content=retold([question, *answers, confirmation]),
        error=error if cause else None,
        command=dialogue.command if cause else None,
        steps=tuple(suggestion.steps[: limits.MAX_STEPS]) if suggestion else (),
    )
