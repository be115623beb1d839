"""Read the days and months that a query names."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
# The first form that is found decides.
_FORMS = [
    re.compile(rf"\b{form}\b", re.IGNORECASE | re.ASCII)
    for form in (
        rf"{_YEAR}-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}})(?![ T][0-9])",  # with a time, it is a pasted log's
        rf"{_DAY} (?:of )?{_MONTH},? ?{_YEAR}",
        rf"{_MONTH} {_DAY},? ?{_YEAR}",
        rf"{_MONTH},? (?:of )?{_YEAR}",
    )
]
_ZONES = timedelta(days=1)
_RETELLING = timedelta(days=7)
"""What happened on a day is often told in the days after it."""


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime

    def __contains__(self, moment: datetime) -> bool:
        return self.start <= moment < self.end


def named_periods(query: str) -> list[Period]:
    """When something about each date in the query is likely to have been written."""
    for form in _FORMS:
        if periods := [period for date in form.finditer(query) if (period := _period(**date.groupdict()))]:
            return periods
    return []


def _period(year: str, month: str, day: str | None = None) -> Period | None:
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
    try:
        start = datetime(int(year), number, int(day or 1), tzinfo=UTC)
    except ValueError:
        return None
    return Period(start - _ZONES, start + timedelta(days=1 if day else 31) + _RETELLING)
