"""Compare two calls word by word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from posixpath import basename, splitext

from rapidfuzz import fuzz

from hardwon.learn.commands.call import Call
from hardwon.learn.words import is_file, split_words, vocabulary

_MAX_WORDS = 200
_COSMETIC = re.compile(
    r"-[vq]+|--(?:verbose|quiet|silent|no-colou?r|no-ansi|no-pager|trace|no-header|short|porcelain|oneline|no-progress|colou?r=.*|tb=.*)"
    r"|--|env|time|nohup|exec"
)
SYNONYMS = {"--set-upstream": "-u", "--upgrade": "-U", "--force": "-f", "i": "install", "apt-get": "apt"}
_PAYLOAD_FLAGS = vocabulary("-c -e -m -f -r --command --execute --eval --file")


@dataclass(frozen=True)
class Difference:
    added: tuple[str, ...]
    removed: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.added) + len(self.removed)


def difference(failed: Call, later: Call) -> Difference:
    before, after = _words(failed), _words(later)
    moved = [f"cd {later.folder}"] if later.folder not in ("", ".", failed.folder) else []
    added, removed = without(after, before), without(before, after)
    spelled_out = [word for long in added if in_short(long) in removed for word in (long, in_short(long))]
    return Difference((*moved, *without(added, spelled_out)), tuple(without(removed, spelled_out)))


def in_short(word: str) -> str:
    """`--dest` is the same flag as `-d`."""
    return word[1:3] if word.startswith("--") else word


def _words(call: Call) -> list[str]:
    launcher = [word for word in call.launcher[:_MAX_WORDS] if not _COSMETIC.fullmatch(word)]
    return [*launcher, *arguments_of(call), *call.writes]


def arguments_of(call: Call) -> list[str]:
    """`--flag=value` as two words, and without what changes only how much is printed."""
    words: list[str] = []
    for arg in call.args[:_MAX_WORDS]:
        if not _COSMETIC.fullmatch(arg):
            words += arg.split("=", 1) if arg.startswith("--") else [SYNONYMS.get(arg) or arg.removeprefix("./") or arg]
    return words


def targets(arguments: Sequence[str]) -> list[str]:
    """What a command works on: its operands, but for plain values of its flags."""
    return [
        word
        for flag, word in zip(["", *arguments], arguments, strict=False)
        if not word.startswith("-")
        and (not flag.startswith("-") or flag in _PAYLOAD_FLAGS or is_file(word) or " " in word or "://" in word)
    ]


def one_wraps_the_other(one: Call, other: Call) -> bool:
    """As `withenv make docs` does `make docs`."""
    short, long = sorted(([call.program, *call.args] for call in (one, other)), key=len)
    return 1 < len(short) < len(long) and long[-len(short) :] == short and one.program != other.program


def respells(old: str, new: str) -> bool:
    """The same target, written another way: `app/cli.py` as `app.cli`, or a query with one more clause."""
    if basename(old.rstrip("/")) == basename(new.rstrip("/")):
        return True
    if " " in old:
        return similarity(old, new) >= 75
    old_words, new_words = (set(split_words(splitext(word)[0])) for word in (old, new))
    return bool(old_words) and (old_words <= set(split_words(new)) or (is_file(old) and new_words == old_words))


def similarity(one: str, other: str) -> float:
    return fuzz.ratio(one[:3000], other[:3000])


def without(words: Sequence[str], others: Sequence[str]) -> list[str]:
    unwanted = set(others)
    return [word for word in words if word not in unwanted]
