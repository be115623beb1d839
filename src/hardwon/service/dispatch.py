"""Which use case does each operation."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hardwon.model import operations as op
from hardwon.model.access import Caller
from hardwon.model.operations import AnyOperation, Operation, Reply, Sent

if TYPE_CHECKING:
    from hardwon.service import Service

UseCase = Callable[[Caller, Any], Any]


def use_cases(service: "Service") -> dict[AnyOperation, UseCase]:
    """Each one's docstring describes its route."""
    table: dict[AnyOperation, UseCase] = {}

    def bind(operation: Operation[Sent, Reply], use_case: Callable[[Caller, Sent], Reply]) -> None:
        table[operation] = use_case

    bind(op.RETRY_INGEST, service.ingests.retry)
    bind(op.ERASE_INGEST, service.eraser.erase_ingest)
    bind(op.NEXT_POSITION, service.ingests.next_position)
    bind(op.COUNT_SPANS, service.spans.count)
    bind(op.EXPLAIN, service.explanations.explain)
    bind(op.CONTEXT, service.answers.answer)
    bind(op.QUERY, service.search.query)
    bind(op.LIST_FIXES, service.fixes.list)
    bind(op.LIST_ERRORS, service.fixes.errors)
    bind(op.WRITE_FIX, service.fixes.write)
    bind(op.RECORD_OUTCOME, service.outcomes.record)
    bind(op.GET_ITEM, service.items.get)
    bind(op.EDIT_ITEM, service.editor.edit)
    bind(op.ERASE_ITEM, service.eraser.erase_item)
    bind(op.PUT_MESSAGES, service.messages.put)
    bind(op.PUT_DOCS, service.docs.put)
    bind(op.LIST_DOCS, service.docs.list)
    bind(op.PUT_COMMITS, service.commits.put)
    bind(op.FIND_NEW_COMMITS, service.commits.new)
    bind(op.LIST_COMMANDS, service.commands.list)
    bind(op.BRIEF, service.answers.brief)
    bind(op.COMPANIONS, service.places.companions)
    bind(op.ABOUT_FILE, service.files.about)
    bind(op.WRITE_NOTE, service.notes.write)
    bind(op.CONCLUDE_DECISION, service.decisions.conclude)
    bind(op.LIST_PROMPTS, service.outcomes.prompts)
    bind(op.LIST_SKILLS, service.procedures.skills)
    bind(op.GET_SKILL, service.procedures.skill)
    bind(op.WRITE_SKILL, service.procedures.write_skill)
    bind(op.CREATE_PROCEDURE, service.procedures.create)
    bind(op.LIST_PROCEDURES, service.procedures.list)
    bind(op.GET_PROCEDURE, service.procedures.get)
    bind(op.REVISE_PROCEDURE, service.procedures.revise)
    bind(op.ERASE_PROCEDURE, service.eraser.erase_procedure)
    bind(op.LIST_VERSIONS, service.items.versions)
    bind(op.LIST_EXECUTIONS, service.procedures.executions)
    bind(op.RECORD_EXECUTION, service.outcomes.record_execution)
    bind(op.LIST_LINKS, service.procedures.links)
    bind(op.ADD_LINK, service.procedures.link)
    bind(op.LIST_CANDIDATES, service.threads.candidates)
    bind(op.GET_THREAD, service.threads.thread)
    bind(op.PROMOTE, service.threads.promote)
    bind(op.DISMISS, service.threads.dismiss)
    bind(op.RECORD_LESSON, service.lessons.record)
    bind(op.PUT_INSTRUCTIONS, service.lessons.put_instructions)
    bind(op.LIST_PROPOSALS, service.review.proposals)
    bind(op.CHECK, service.guards.check)
    bind(op.LIST_GUARDS, service.guards.list)
    bind(op.TRY_GUARD, service.guards.try_on_past)
    bind(op.DECIDE_GUARD, service.guard_decisions.decide)
    bind(op.COUNT_UNREAD, service.batches.unread)
    bind(op.NEXT_BATCH, service.batches.next)
    bind(op.ANSWER_BATCH, service.batches.answer)
    bind(op.GET_THREAD_PROMPT, service.thread_drafts.prompt)
    bind(op.DRAFT_THREAD, service.thread_drafts.draft)
    bind(op.PUT_SHOWINGS, service.reports.put)
    bind(op.STATUS, service.health.status)
    bind(op.LIST_PROJECTS, service.projects.list)
    bind(op.RENAME_PROJECT, service.projects.rename)
    bind(op.JOIN_PROJECTS, service.projects.join)
    bind(op.REDACT, service.redactor.redact_again)
    bind(op.ERASE_PROJECT, service.eraser.erase_project)
    return table
