"""Go through proposals with a person, one key for each."""

from collections.abc import Sequence

from hardwon.cli.guards import take_effect
from hardwon.cli.output import say
from hardwon.cli.review_choices import Choice, Decision, as_it_is_now, can_be_reworded, choices, decide, undo
from hardwon.cli.review_keys import QUIT, read_key, read_line
from hardwon.cli.review_views import show_proposal
from hardwon.client import Memory
from hardwon.model.guards import PastStops
from hardwon.model.problems import ConflictError, InvalidInputError, NotFoundError, StaleError
from hardwon.model.review import Proposal

_REWORD, _SKIP, _UNDO = "r", "s", "u"


class Dialogue:
    """Each decision is stored at once, so leaving in any way loses none."""

    def __init__(self, memory: Memory, proposals: Sequence[Proposal]) -> None:
        self._memory = memory
        self._proposals = proposals
        self._place = 0
        self._done: list[tuple[int, Decision | None]] = []
        """Where each step was taken. A skip decides nothing."""

    def run(self) -> None:
        while True:
            shown = self._show_next()
            if not shown and not self._done:
                return
            keys = self._keys(shown)
            say("  ".join(f"[{key}] {label}" for key, label in keys.items()))
            key = read_key(keys if shown else [*keys, "\r", "\n"])
            if key == _UNDO:
                self._undo()
            elif key == QUIT or not shown:
                return
            elif key == _SKIP:
                self._done.append((self._place, None))
                self._place += 1
            elif key == _REWORD:
                self._reword(shown)
            else:
                self._decide(shown, choices(shown)[key])
            take_effect()
            say()

    def _show_next(self) -> Proposal | None:
        while self._place < len(self._proposals):
            listed = self._proposals[self._place]
            if proposal := as_it_is_now(self._memory, listed):
                show_proposal(proposal, f"{self._place + 1} of {len(self._proposals)}", self._past_stops(proposal))
                return proposal
            say(f"{listed.id} was decided elsewhere meanwhile.\n")
            self._place += 1
        say("That was the last.")
        return None

    def _past_stops(self, proposal: Proposal) -> PastStops | None:
        guard = proposal.offered_guard
        stops = guard and (guard.never or guard.before)
        return self._memory.try_guard(guard, project=proposal.project, limit=1) if guard and stops else None

    def _keys(self, shown: Proposal | None) -> dict[str, str]:
        keys = {key: choice.label for key, choice in choices(shown).items()} if shown else {}
        offered = {_REWORD: shown and can_be_reworded(shown), _SKIP: shown, _UNDO: self._done, QUIT: True}
        labels = {_REWORD: "reword", _SKIP: "skip", _UNDO: "undo", QUIT: "quit"}
        return keys | {key: labels[key] for key, is_offered in offered.items() if is_offered}

    def _reword(self, shown: Proposal) -> None:
        words = read_line("New wording: ", shown.content)
        if words and words != shown.content:
            self._decide(shown, Choice("reword", "Reworded.", content=words))

    def _decide(self, shown: Proposal, choice: Choice) -> None:
        try:
            decision = decide(self._memory, shown, choice)
        except (StaleError, NotFoundError):
            say("Nothing was done: it has changed since it was shown.")
        except (InvalidInputError, ConflictError) as error:
            say(f"Nothing was done: {error}")
        else:
            self._done.append((self._place, decision))
            self._place += choice.content is None
            say(choice.result)

    def _undo(self) -> None:
        place, decision = self._done.pop()
        try:
            if decision:
                undo(self._memory, decision)
        except (StaleError, NotFoundError):
            say("It cannot be undone: it has changed since.")
        else:
            self._place = place
            say("Undone.")
