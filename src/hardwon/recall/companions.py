"""Find the files that change when a given one does."""

from collections import Counter
from collections.abc import Sequence

from hardwon.model.places import Companion, Companions, Footprint

CHANGES_READ = 30
_SWEEPING = 20
"""A change to more files than this says nothing of any two of them."""
_MOST = 5
_NEARLY_ALWAYS = 0.9
_LEAST_TIMES = 5


def companions(path: str, latest_changes: Sequence[Footprint]) -> Companions:
    changes = [one.edited for one in latest_changes if len(one.edited) <= _SWEEPING]
    counts = Counter(other for edited in changes for other in edited if other != path)
    files = [
        Companion(path=other, together=times, is_likely=times >= max(_LEAST_TIMES, _NEARLY_ALWAYS * len(changes)))
        for other, times in sorted(counts.items(), key=lambda one: (-one[1], one[0]))[:_MOST]
        if times >= max(2, len(changes) / 2)
    ]
    return Companions(path=path, changes=len(changes), files=files)
