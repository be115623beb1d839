"""`Memory` for asyncio."""

import asyncio
import functools
import os
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from hardwon.client.memory import Memory

P = ParamSpec("P")
R = TypeVar("R")


def _in_thread(
    method: Callable[Concatenate[Memory, P], R],
) -> "Callable[Concatenate[AsyncMemory, P], Coroutine[Any, Any, R]]":
    @functools.wraps(method)
    async def awaited(self: "AsyncMemory", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await asyncio.to_thread(method, self._memory, *args, **kwargs)

    return awaited


class AsyncMemory:
    """The methods of `Memory`, each run in a thread so that the event loop goes on."""

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        home: str | os.PathLike[str] | None = None,
        project: str | None = None,
        tenant: str | None = None,
        learn_in_background: bool = True,
    ) -> None:
        self._memory = Memory(
            url, api_key=api_key, home=home, project=project, tenant=tenant, learn_in_background=learn_in_background
        )

    @property
    def location(self) -> str:
        """The service's URL, or the store's folder."""
        return self._memory.location

    @property
    def project(self) -> str | None:
        """That of the calls which name none."""
        return self._memory.project

    ingest = _in_thread(Memory.ingest)
    ingest_many = _in_thread(Memory.ingest_many)
    ingest_status = _in_thread(Memory.ingest_status)
    retry_ingest = _in_thread(Memory.retry_ingest)
    forget_ingest = _in_thread(Memory.forget_ingest)
    next_position = _in_thread(Memory.next_position)
    context = _in_thread(Memory.context)
    explain = _in_thread(Memory.explain)
    query = _in_thread(Memory.query)
    fixes = _in_thread(Memory.fixes)
    errors = _in_thread(Memory.errors)
    add_fix = _in_thread(Memory.add_fix)
    outcome = _in_thread(Memory.outcome)
    get = _in_thread(Memory.get)
    edit = _in_thread(Memory.edit)
    forget = _in_thread(Memory.forget)
    redact = _in_thread(Memory.redact)
    forget_project = _in_thread(Memory.forget_project)
    status = _in_thread(Memory.status)
    put_messages = _in_thread(Memory.put_messages)
    put_docs = _in_thread(Memory.put_docs)
    docs = _in_thread(Memory.docs)
    put_commits = _in_thread(Memory.put_commits)
    new_commits = _in_thread(Memory.new_commits)
    commands = _in_thread(Memory.commands)
    brief = _in_thread(Memory.brief)
    about_file = _in_thread(Memory.about_file)
    companions = _in_thread(Memory.companions)
    prompts = _in_thread(Memory.prompts)
    report_showings = _in_thread(Memory.report_showings)
    remember = _in_thread(Memory.remember)
    add_decision = _in_thread(Memory.add_decision)
    conclude_decision = _in_thread(Memory.conclude_decision)
    candidates = _in_thread(Memory.candidates)
    thread = _in_thread(Memory.thread)
    promote = _in_thread(Memory.promote)
    dismiss = _in_thread(Memory.dismiss)
    skills = _in_thread(Memory.skills)
    skill = _in_thread(Memory.skill)
    put_skill = _in_thread(Memory.put_skill)
    procedures = _in_thread(Memory.procedures)
    procedure = _in_thread(Memory.procedure)
    add_procedure = _in_thread(Memory.add_procedure)
    revise_procedure = _in_thread(Memory.revise_procedure)
    executions = _in_thread(Memory.executions)
    link = _in_thread(Memory.link)
    record_lesson = _in_thread(Memory.record_lesson)
    put_instructions = _in_thread(Memory.put_instructions)
    proposals = _in_thread(Memory.proposals)
    check = _in_thread(Memory.check)
    guards = _in_thread(Memory.guards)
    try_guard = _in_thread(Memory.try_guard)
    decide_guard = _in_thread(Memory.decide_guard)
    distill = _in_thread(Memory.distill)
    draft_thread = _in_thread(Memory.draft_thread)
    projects = _in_thread(Memory.projects)
    rename_project = _in_thread(Memory.rename_project)
    join_projects = _in_thread(Memory.join_projects)
    close = _in_thread(Memory.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
