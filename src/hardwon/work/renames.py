"""Name the files of earlier work as they are named now."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from hardwon.model.commits import Move
from hardwon.model.work import Account


def renamed(told: Account, moves: Mapping[str, Sequence[Move]]) -> Account:
    """`moves` has the renames of each path, oldest first."""
    if moves.keys().isdisjoint([*told.files, *told.files_read]):
        return told
    changed = dict.fromkeys(_followed(path, told.timestamp, moves) for path in told.files)
    read = dict.fromkeys(_followed(path, told.timestamp, moves) for path in told.files_read)
    return told.model_copy(update={"files": list(changed), "files_read": [one for one in read if one not in changed]})


def _followed(path: str, at: datetime, moves: Mapping[str, Sequence[Move]]) -> str:
    """The next rename is the one that counts. An earlier one does only if nothing has had the name since."""
    taken: set[Move] = set()
    while open_moves := [move for move in moves.get(path, ()) if move.until >= at and move not in taken]:
        move = next((move for move in open_moves if move.at >= at), open_moves[-1])
        taken.add(move)
        path, at = move.new, max(at, move.at)
    return path
