"""Put each waiting prompt to the model, within the day's limit."""

from collections.abc import Callable, Collection

from hardwon.distiller.choice import Choice, current
from hardwon.distiller.ledger import Ledger
from hardwon.distiller.problems import CallFailedError, OutOfReachError, quoted
from hardwon.distiller.prompts import Prompt, Prompts
from hardwon.model.distillations import Distillation
from hardwon.model.distilling import Distilled
from hardwon.model.problems import ConflictError, InvalidInputError, NotFoundError

_FAILURES_IN_A_ROW = 3
_SUMMED = (*Distilled.model_fields, "threads", "calls", "characters", "failures")


class Reading:
    def __init__(self, ledger: Ledger, prompts: Prompts) -> None:
        self._choice = prompts.choice
        self._ledger = ledger
        self._prompts = prompts
        self._progress = ledger.progress(prompts.store)
        self._done = Distillation()

    def read_all(
        self, *, but: Collection[str] = (), on_call: Callable[[Distillation], None] | None = None
    ) -> Distillation:
        failed, in_a_row, stopped = list(but), 0, None
        while not stopped and (prompt := self._next(failed)):
            try:
                self.read(prompt)
                in_a_row = 0
            except OutOfReachError as error:
                stopped = str(error)
            except CallFailedError:
                failed.append(prompt.id)
                if (in_a_row := in_a_row + 1) == _FAILURES_IN_A_ROW:
                    stopped = f"{in_a_row} calls failed in a row"
            if on_call:
                on_call(self._done)
        left = self._prompts.waiting()
        if not left.unread.calls:
            self._progress.unread_since = self._progress.setback = None
        return self._done.model_copy(update={"stopped": stopped, "unread": left.unread, "undrafted": left.undrafted})

    def read(self, prompt: Prompt) -> None:
        """A call is paid for before it is made, so that a kill cannot hide it."""
        if not current().is_on:
            raise OutOfReachError("the distiller has been turned off")
        self._pay(len(prompt.text))
        try:
            self._add(self._stored(prompt, _ask(self._choice, prompt.text)))
            self._progress.failures.pop(prompt.id, None)
        except OutOfReachError:
            self._ledger.spend(-len(prompt.text))
            self._add(Distillation(calls=-1, characters=-len(prompt.text)))
            raise
        except CallFailedError as error:
            self._add(Distillation(failures=(str(error),)))
            self._progress.note_failure(prompt.id, prompt.turns)
            self._ledger.save()
            raise

    def _next(self, failed: list[str]) -> Prompt | None:
        """What has failed least comes first, so that bad prompts never stand in the way of the others."""
        tries = {id: one.tries for id, one in self._progress.failures.items()}
        for most in sorted({0, *tries.values()}):
            later = [id for id, count in tries.items() if count > most and id not in failed]
            if prompt := self._prompts.next(self._ledger.reader, [*later, *failed]):
                return prompt
        return None

    def _pay(self, characters: int) -> None:
        if self._ledger.spent_today + characters > self._choice.daily_limit:
            raise OutOfReachError(
                f"the next prompt would pass today's limit of {self._choice.daily_limit:,} characters: "
                "go on after midnight UTC, or raise MEM_DISTILL_DAILY_LIMIT"
            )
        self._ledger.spend(characters)
        self._add(Distillation(calls=1, characters=characters))

    def _stored(self, prompt: Prompt, answer: str) -> Distillation:
        if not answer.strip():
            raise CallFailedError(f"{self._choice.recipient} gave an empty answer")
        try:
            return prompt.store_answer(answer)
        except (InvalidInputError, NotFoundError, ConflictError) as error:
            raise CallFailedError(f"the answer of {self._choice.recipient} was refused: {quoted(str(error))}") from None

    def _add(self, more: Distillation) -> None:
        self._done = Distillation(**{name: getattr(self._done, name) + getattr(more, name) for name in _SUMMED})


def _ask(choice: Choice, prompt: str) -> str:
    from hardwon.distiller import commands, endpoint  # an HTTP client is slow to load

    return (commands.ask_command if choice.words else endpoint.ask_endpoint)(choice, prompt)
