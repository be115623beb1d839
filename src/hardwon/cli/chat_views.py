"""How syncs, archives and threads read in a terminal."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from textwrap import indent
from typing import TYPE_CHECKING

from hardwon.cli.output import complain, counted, say, say_json
from hardwon.model.chat import CandidateThread, Thread
from hardwon.model.items import Item

if TYPE_CHECKING:
    from hardwon.connectors import ConnectorStatus, SyncResult
    from hardwon.connectors.archive import ArchiveReport

_INDENT = "    "


def show_syncs(results: Iterable["SyncResult"], as_json: bool) -> list["SyncResult"]:
    """Each as it ends."""
    shown = []
    for one in results:
        shown.append(one)
        if not one.ok:
            waiting = f"not tried before {_time(one.due_at)}, after: " if one.due_at else ""
            complain(f"mem: {one.name}: {waiting}{one.error}")
        elif one.due_at and not as_json:
            say(f"{one.name}: synced at {_time(one.last_success)}, and not due before {_time(one.due_at)}")
        elif not as_json:
            say(f"{one.name}: {one.added:,} new, {one.updated:,} edited, {one.deleted:,} deleted")
    if as_json:
        say_json(shown)
    return shown


def show_statuses(statuses: Mapping[str, "ConnectorStatus | None"], as_json: bool) -> None:
    if as_json:
        say_json([one for one in statuses.values() if one])
        return
    for name, one in statuses.items():
        if one is None:
            say(f"{name}: never synced")
        elif one.ok:
            say(f"{name}: ok at {_time(one.last_attempt)}")
        else:
            say(f"{name}: failed at {_time(one.last_attempt)}, last ok {_time(one.last_success)}: {one.error}")


def show_archive(report: "ArchiveReport") -> None:
    kinds = ", ".join(counted(count, kind.replace("_", "-")) for kind, count in report.picked.items())
    say(f"Read {counted(report.messages, 'message')} in {counted(report.conversations, 'conversation')}.")
    say(f"Picked {kinds or 'nothing'}.\n{report.evidence_file}\n{report.summary_file}")
    if report.stored is not None:
        say(f"Stored {counted(report.stored, 'new message')}. `mem promote` lists the threads.")
    elif report.picked:
        complain("To promote some of them, run this again with --store.")


def show_candidate(thread: CandidateThread) -> None:
    facts = thread.id, thread.project, f"{thread.source} #{thread.channel}", _time(thread.last_at), thread.state
    say(" · ".join(" ".join(fact.split()) for fact in facts), dim=True)
    if draft := thread.draft:
        say(draft.title, bold=True)
        for step in draft.steps:
            say(indent(step, _INDENT))
        say(f"Picked for {draft.reason}.")
        if draft.is_outdated:
            say("It has changed since a model drafted it: --draft reads it again.")
    say()


def show_thread(thread: Thread) -> None:
    show_candidate(thread)
    for message in thread.messages:
        facts = message.id, message.username, _time(message.timestamp), message.url
        say(" · ".join(" ".join(fact.split()) for fact in facts if fact), dim=True)
        say(indent(message.content, _INDENT))


def show_promoted(item: Item) -> None:
    evidence = counted(len(item.evidence), "message")
    say(f"Promoted to the {item.status} {item.entity_type} {item.id}, which rests on {evidence}.")
    say(item.title, bold=True)
    say(indent("\n".join(item.fix.steps) if item.fix else item.content, _INDENT))


def _time(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else "never"
