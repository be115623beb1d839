"""How much of a source one sync may erase unasked. A fault that hides things looks just like their deletion."""

from hardwon.model.problems import ConflictError

_FEW = 10
_SHARE = 0.25


def is_large_share(gone: int, held: int) -> bool:
    return gone >= _FEW and gone > held * _SHARE


def too_much_gone(source: str, gone: int, held: int, things: str) -> ConflictError:
    return ConflictError(
        f"{source} no longer shows {gone:,} of its {held:,} {things}, so nothing was changed. "
        "If they were really deleted, repeat this with --allow-erasure"
    )
