"""Counts over time, laid out as bars. The template draws them as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

_MAX_BARS = 60
_MIN_DAYS = 14


@dataclass(frozen=True)
class Bar:
    label: str
    total: int
    good: int


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]

    @property
    def top(self) -> int:
        """The round, even number that the scale ends in."""
        highest = max(2, *(bar.total for bar in self.bars))
        step = max(2, 10 ** (len(str(highest)) - 1))
        return int(math.ceil(highest / step) * step)

    @property
    def total(self) -> int:
        return sum(bar.total for bar in self.bars)

    @property
    def good(self) -> int:
        return sum(bar.good for bar in self.bars)


def over_time(counts: Sequence[tuple[date, int, int]], min_days: int = _MIN_DAYS) -> Chart:
    """Each count is a day, a total and how many of those were good. A long time gets several days to a bar."""
    last = max(day for day, _, _ in counts)
    days = max(min_days, (last - min(day for day, _, _ in counts)).days + 1)
    width = 1 if days <= _MAX_BARS else 7 * math.ceil(days / _MAX_BARS / 7) if days > 120 else 2
    sums = [[0, 0] for _ in range(math.ceil(days / width))]
    for day, total, good in counts:
        sums[(last - day).days // width][0] += total
        sums[(last - day).days // width][1] += good
    return Chart([Bar(_label(last, back * width, width), *both) for back, both in enumerate(sums)][::-1])


def _label(last: date, back: int, width: int) -> str:
    start, end = (last - timedelta(days=min(days, last.toordinal() - 1)) for days in (back + width - 1, back))
    return f"{end.day} {end:%b}" if width == 1 else f"{start.day} {start:%b} to {end.day} {end:%b %Y}"
