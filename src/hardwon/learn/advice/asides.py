"""Find slots outside the cause: a hint or a progress line often holds the name that the fix needs."""

from collections.abc import Iterator, Sequence

from hardwon.learn.advice.alignment import align_line
from hardwon.learn.advice.renaming import Rename

_MAX_DIFFERENCES = 3


def renames_in_asides(learned: Sequence[str], asked: Sequence[str]) -> Iterator[Rename]:
    """Each learned line that changed is paired with the new line that is worded most like it."""
    news = [line for line in asked if line not in learned]
    for old in learned:
        aligned = (align_line(old, new) for new in news if old not in asked)
        differences = min(filter(None, aligned), key=len, default=[])
        if len(differences) <= min(_MAX_DIFFERENCES, max(1, len(old.split()) // 2)):
            # Output is untrusted, so a new name must look like the old one.
            yield from (found.rename for found in differences if found.is_name and found.rename.keeps_shape)
