"""Give an account of each task of a run."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hardwon.learn.steps import read_steps
from hardwon.learn.trust import conversation_of
from hardwon.learn.words import digest, shorten
from hardwon.model.evidence import Record
from hardwon.model.pitfalls import Diagnosis
from hardwon.model.work import Account, WorkState
from hardwon.work.deeds import Deeds, Overcome, commits_in, pull_requests_in, root_of
from hardwon.work.excerpts import prose_of
from hardwon.work.exchanges import Exchange, exchanges_in
from hardwon.work.requests import request_in
from hardwon.work.tasks import disputes, tasks_in

_REPLY_LENGTH = 2000
_FOLLOW_UP_LENGTH = 160
_FOLLOW_UPS_LENGTH = 1000
_CHECK_LENGTH = 200
_MOST_FILES = 100
_MOST_COMMITS = 50
_SAYS_SOMETHING = 200
_EXPLAINS_SOMETHING = 60
_FAILURE_LENGTH = 200
_DIAGNOSIS_LENGTH = 1200
_OFFER = re.compile(r"\n\s*\n[^\n]{1,300}\?\s*\Z")


class Told(NamedTuple):
    account: Account
    diagnoses: list[Diagnosis]


def accounts_in(run_id: str | None, records: Sequence[Record]) -> dict[str, Account]:
    tasks, root = tasks_in(exchanges_in(records, read_steps(records))), root_of(one.cwd or "" for one in records)
    return {key: one.account for key, one in tell_tasks(run_id or "", tasks, root).items()}


def tell_tasks(name: str, tasks: Sequence[Sequence[Exchange]], root: str) -> dict[str, Told]:
    return {key_of(name, task): told for task in tasks if (told := _tell(task, root))}


def key_of(name: str, task: Sequence[Exchange]) -> str:
    """It stays as the run grows, and a fork's copy of the task has it too."""
    thread = name.partition(f":{conversation_of(name)}:")[2] or name
    return digest(thread, str(task[0].position), request_in(task[0].said))


def _tell(task: Sequence[Exchange], root: str) -> Told | None:
    """None for mere talk, and for a task that was dropped before it touched a file."""
    deeds, steps = Deeds(root), [step for exchange in task for step in exchange.steps]
    editing = [exchange for exchange in task if deeds.follow(exchange.steps)]
    telling = _telling(task, editing)
    if not steps or not (telling or deeds.changed or deeds.read) or not request_in(task[0].said):
        return None
    commits = list(dict.fromkeys(commits_in(steps)))[:_MOST_COMMITS]
    changed = [path for path, edits in deeds.changed.items() if edits or deeds.is_reverted]
    checked = [deeds.check[0].position] if deeds.check else []
    account = Account(
        request=request_in(task[0].said),
        conclusion="\n\n".join(_told(one, is_first=one is telling[0]) for one in telling),
        state=_state(task, editing, deeds, is_committed=bool(commits)),
        timestamp=task[-1].at,
        files=sorted(changed, key=lambda path: -len(deeds.changed[path]))[:_MOST_FILES],
        files_read=[path for path in deeds.read if path not in changed][:_MOST_FILES],
        check=shorten(deeds.check[1].line, _CHECK_LENGTH) if deeds.check else None,
        commits=commits,
        pull_request=next(pull_requests_in(steps), None),
        follow_ups="\n".join(_follow_up(one) for one in task[1:])[:_FOLLOW_UPS_LENGTH],
        positions=[task[0].position, *(one.replied_at for one in telling), *checked],
    )
    found = (_diagnosis(task[0], one, deeds.overcome) for one in task if one.reply and not deeds.is_reverted)
    return Told(account, list(filter(None, found)))


def _diagnosis(opening: Exchange, exchange: Exchange, overcome: Sequence[Overcome]) -> Diagnosis | None:
    """Of a reply that stands between a failure and the check that passed, or that ends the work which held both."""
    shown = (one for one in overcome if one.failed.position < exchange.replied_at)
    proof = next((one for one in shown if one.passed.position > exchange.position), None)
    if not proof or not proof.failed.failure or len(said := prose_of(exchange.reply)) < _EXPLAINS_SOMETHING:
        return None
    symptom = proof.failed.failure.symptom
    return Diagnosis(
        at=exchange.at,
        position=exchange.replied_at,
        evidence=[opening.position, proof.failed.position, exchange.replied_at, proof.passed.position],
        request=_follow_up(opening),
        failure=shorten(f"{shorten(symptom.command, _FAILURE_LENGTH // 3)}: {symptom.error}", _FAILURE_LENGTH),
        conclusion=said[:_DIAGNOSIS_LENGTH],
        check=shorten(proof.check.line, _CHECK_LENGTH),
    )


def _telling(task: Sequence[Exchange], editing: Sequence[Exchange]) -> list[Exchange]:
    """The replies that say what was found and what was done, without one that the person disputed."""
    disputed = {one.position for one, following in pairwise(task) if disputes(following.said)}
    replies = [one for one in task if one.reply and one.position not in disputed]
    edits = {one.position for one in editing}
    done = [one for one in replies if one.position in edits]
    found = [one for one in replies if one.position < min(edits, default=one.position + 1)]
    found = [one for one in found if one.steps and len(one.reply) >= _SAYS_SOMETHING]
    chosen = [*found[:1], *done[:1], *done[-1:]] if done else [*found[:1], *found[-1:]] or replies[-1:]
    return list({one.position: one for one in chosen}.values())


def _told(exchange: Exchange, *, is_first: bool) -> str:
    reply = _OFFER.sub("", exchange.reply)
    reply = reply if len(reply) <= _REPLY_LENGTH else f"{reply[:_REPLY_LENGTH].rsplit(None, 1)[0]} …"
    return reply if is_first else f'After "{_follow_up(exchange)}":\n{reply}'


def _follow_up(exchange: Exchange) -> str:
    return shorten(request_in(exchange.said), _FOLLOW_UP_LENGTH)


def _state(task: Sequence[Exchange], editing: Sequence[Exchange], deeds: Deeds, *, is_committed: bool) -> WorkState:
    if deeds.is_reverted:
        return "reverted"
    since = editing[-1].position if editing else 0
    is_concluded = any(one.reply for one in task if one.position >= since)
    if not is_committed and (not is_concluded or (disputes(task[-1].said) and not task[-1].reply)):
        return "unfinished"
    return "done" if editing or deeds.has_acted else "answered"
