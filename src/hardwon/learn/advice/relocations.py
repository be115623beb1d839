"""A correction that found a name in another place tells where its neighbours are, and nothing about other names."""

from posixpath import basename, dirname, splitext

from hardwon.learn.advice.renaming import Rename
from hardwon.learn.commands.call import Call
from hardwon.learn.words import is_file


def moves_a_stranger(name: Rename, failed: Call, corrected: Call, asked: Call) -> bool:
    """The fix looked for the old name elsewhere, and the new name is from another folder or for another script."""
    old, new = _argument(name.old, failed), _argument(name.new, asked)
    if old is None or new is None:
        return False
    moved = [word for word in _values(corrected) if _stem(word) == _stem(old) and dirname(word) != dirname(old)]
    if not moved or _values(corrected).count(old) >= _values(failed).count(old):
        return False
    return dirname(old) != dirname(new) or _script(failed, old) != _script(asked, new)


def _argument(name: str, call: Call) -> str | None:
    """As the command gave it. The error may have made it absolute."""
    return next((word for word in _values(call) if word == name or name.endswith(f"/{word}")), None)


def _values(call: Call) -> list[str]:
    return [arg.rpartition("=")[2].removeprefix("./") for arg in call.args]


def _stem(path: str) -> str:
    return splitext(basename(path))[0]


def _script(call: Call, blamed: str) -> str:
    first = next(iter(call.operands), "").removeprefix("./")
    return basename(first) if is_file(first) and first != blamed else ""
