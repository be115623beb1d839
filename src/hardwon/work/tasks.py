"""Group a conversation's exchanges into tasks. Only what came before a turn decides, so a growing run keeps them."""

import re
from collections.abc import Iterable, Sequence

from hardwon.learn.words import terms
from hardwon.words import stem
from hardwon.work.deeds import commits_in
from hardwon.work.exchanges import Exchange
from hardwon.work.requests import is_plan, request_in
from hardwon.work.subjects import EVERYDAY

_ANSWERS = re.compile(
    r"""(?ix) \W{0,4} (?: y | yes | yep | yeah | yup | sure | no | nope | not | but | and | so | hm+ | wait | actually
    | go[ ]ahead | do[ ]it | continue | proceed | still | that | it | you | i[ ]meant? | option
    | [a-d\d][.)] | [b-d\d] ) (?!\w)"""
)
_DISPUTES = re.compile(
    r"""(?ix) \W{0,4} (?:no|nope|wrong)\b(?![ ](?:need|worries|problem)) | .{0,60}? \b(?: not[ ](?:correct|right|true)
    | (?:'s|is|are|was)[ ](?:wrong|incorrect) | still[ ](?:fail|broken|not|does|get|see|happen)
    | did(?:n't|[ ]not)[ ]work )"""
)
_POINTS_BACK = re.compile(r"(?i)[^.:\n]{0,60}?\b(?:it|that|those|them|also|too|instead)\b.{0,240}\Z")
_OWN_WORDS = 2
"""With fewer words than these, a turn names no subject."""
_NEW_WORDS = 3
_NEW_SHARE = 0.5
_NEW_SHARE_IF_OPEN = 0.75
"""While nothing is changed yet, the agent waits for an answer, or the turn points back."""
_LATEST = 3


def tasks_in(exchanges: Iterable[Exchange]) -> list[list[Exchange]]:
    tasks: list[list[Exchange]] = []
    for exchange in exchanges:
        if tasks and _goes_on(tasks[-1], exchange.said):
            tasks[-1].append(exchange)
        else:
            tasks.append([exchange])
    return tasks


def disputes(said: str) -> bool:
    """The person does not accept what the agent has just said."""
    return _DISPUTES.match(said) is not None


def _goes_on(task: Sequence[Exchange], said: str) -> bool:
    """A consent, a correction and "commit this" do. So does whatever is put in the task's own words, until a commit."""
    request, last = request_in(said), task[-1]
    if is_plan(said) or said.startswith("/"):
        return request == request_in(task[0].said) or not any(one.steps for one in task)
    own = _stems(request) - EVERYDAY
    if len(own) < _OWN_WORDS or disputes(request):
        return True
    if any(commits_in(last.steps)):
        return False
    if _ANSWERS.match(request) or not last.reply:
        return True
    heard = [text for one in (task[0], *task[-_LATEST:]) for text in (request_in(one.said), one.reply)]
    new = own.difference(*map(_stems, heard))
    has_edited = any(call.edit for one in task for step in one.steps for call in step.calls)
    is_open = not has_edited or last.reply.endswith("?") or _POINTS_BACK.match(request)
    return len(new) < max(_NEW_WORDS, (_NEW_SHARE_IF_OPEN if is_open else _NEW_SHARE) * len(own))


def _stems(text: str) -> set[str]:
    return set(map(stem, terms(text)))
