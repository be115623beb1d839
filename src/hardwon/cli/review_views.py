"""How a proposal reads in a terminal: all that approving it does, and nothing cut short."""

import shutil
import textwrap

from hardwon.cli import views
from hardwon.cli.output import counted, say
from hardwon.cli.review_choices import GuardFromFixes
from hardwon.model.entities import NOTE_KINDS, Entity
from hardwon.model.guards import PastStops
from hardwon.model.review import Proposal, guard_in_words

_LABEL_WIDTH = 13
_WIDEST = 110


def show_proposal(proposal: Proposal, place: str, past: PastStops | None = None) -> None:
    if proposal.entity_type not in NOTE_KINDS:
        say(place, dim=True)
        views.show_item(proposal)
        return
    say(" · ".join([place, _kind(proposal), proposal.project, proposal.id]), dim=True)
    for line in _words_of(proposal).splitlines():
        say(_wrapped(line, "  "), bold=True)
    guard, old = proposal.offered_guard, proposal.replaces
    facts = {
        "Their words": proposal.quote and f"“{proposal.quote}”",
        "Said": _when_said(proposal),
        "Corrected": isinstance(proposal, GuardFromFixes) and f"in {counted(proposal.conversations, 'conversation')}",
        "Context": proposal.context,
        "Category": proposal.category,
        "Already in": proposal.already_in and f"{proposal.already_in}, and it had to be said all the same",
        "Replaces": old and f"{one_line(old)} ({old.id}, which approval retires)",
        "Ends guard": old and old.guard and guard_in_words(old.guard),
        "Guard": guard and guard_in_words(guard),
        "So far": past and past.commands and _would_have_stopped(past),
        "In place of": proposal.status == "active" and proposal.guard and guard_in_words(proposal.guard),
        "Take care": proposal.needs_review,
    }
    for label, fact in facts.items():
        if fact:
            say(_wrapped(" ".join(fact.split()), f"    {label}:".ljust(4 + _LABEL_WIDTH)))


def _words_of(note: Entity) -> str:
    return note.content.strip() if views.repeats_title(note) else f"{note.title}\n{note.content.strip()}"


def one_line(note: Entity) -> str:
    return " ".join((note.content if views.repeats_title(note) else f"{note.title}: {note.content}").split())


def _kind(proposal: Proposal) -> str:
    if isinstance(proposal, GuardFromFixes):
        return "a guard from fixes"
    kind = "lesson" if proposal.is_lesson else proposal.entity_type
    return f"a guard for an active {kind}" if proposal.status == "active" else kind


def _would_have_stopped(past: PastStops) -> str:
    latest = "".join(
        f", lately `{textwrap.shorten(one.command, _WIDEST // 2, placeholder='…')}`" for one in past.stopped
    )
    return f"it concerns {past.count:,} of the last {counted(past.commands, 'command')}{latest}"


def _when_said(proposal: Proposal) -> str | None:
    if not proposal.times_said:
        return None
    times = "once" if proposal.times_said == 1 else counted(proposal.times_said, "time")
    first, last = (f"{at.astimezone():%Y-%m-%d}" if at else "" for at in (proposal.first_said, proposal.last_said))
    return times + (f", from {first} to {last}" if first != last else f", on {last}" if last else "")


def _wrapped(text: str, label: str) -> str:
    """Every line is indented, so that stored text cannot pose as a label or as the keys."""
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 2 * len(label))
    return textwrap.fill(text, width, initial_indent=label, subsequent_indent=" " * len(label), break_on_hyphens=False)
