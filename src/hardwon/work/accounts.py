"""Give an account of each task of a run."""

from collections.abc import Sequence

from hardwon.model.evidence import Record
from hardwon.model.work import Account


def accounts_in(run_id: str | None, records: Sequence[Record]) -> dict[str, Account]:
    """By a key that stays as the run grows, and that a fork's copy of the task has too."""
    return {}
