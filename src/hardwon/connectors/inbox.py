"""Keep a connector's inbox file equal to its channels: one line a message, oldest first."""

import heapq
import json
from collections.abc import Iterator
from datetime import datetime
from operator import itemgetter
from pathlib import Path

from hardwon.connectors.cursor import News
from hardwon.model.problems import InvalidInputError


def revised_lines(inbox: Path, news: News) -> Iterator[str]:
    """Messages of one time stay in the order that they came in."""
    new = [(one.timestamp.timestamp(), one.line()) for one in news.changed.values() if one.timestamp]
    return (line for _, line in heapq.merge(_kept(inbox, news), sorted(new, key=itemgetter(0)), key=itemgetter(0)))


def _kept(inbox: Path, news: News) -> Iterator[tuple[float, str]]:
    if not inbox.exists():
        return
    with inbox.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                fields = json.loads(line)
                key, at = (fields["source"], fields["id"]), datetime.fromisoformat(fields["timestamp"])
            except (ValueError, KeyError, TypeError):
                raise InvalidInputError(f"{inbox}: line {number} is no message; delete the line or the file") from None
            if key not in news.changed and key not in news.gone:
                yield at.timestamp(), line.rstrip("\n") + "\n"
