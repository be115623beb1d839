"""Bring each thread's messages together, although they lie in the files of many days."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from hardwon.formats.chat.slack_messages import SlackMessage
from hardwon.model.fields import storable

_LONGEST_THREAD = 5000
"""A longer one is read in parts."""
_LARGEST_THREAD = 16_000_000


class Filed(NamedTuple):
    file: str
    message: SlackMessage


def threads_of(messages: Iterable[tuple[str, SlackMessage]]) -> Iterator[list[Filed]]:
    """Oldest first. They are sorted in a nameless file that goes with the process, so memory does not grow."""
    with closing(sqlite3.connect("")) as spill:
        spill.execute("CREATE TABLE said (file, ts PRIMARY KEY, thread_ts, author, text, edited_ts)")
        rows = ([part and storable(str(part)) for part in (file, *message)] for file, message in messages)
        spill.executemany("INSERT OR REPLACE INTO said VALUES (?, ?, ?, ?, ?, ?)", rows)
        in_order = spill.execute("SELECT * FROM said ORDER BY CAST(thread_ts AS REAL), thread_ts, CAST(ts AS REAL), ts")
        for _, same_thread in groupby(in_order, key=lambda row: row[2]):
            thread, length = [], 0
            for file, *parts in same_thread:
                thread.append(Filed(file, SlackMessage(*parts)))
                length += len(thread[-1].message.text)
                if len(thread) == _LONGEST_THREAD or length > _LARGEST_THREAD:
                    yield thread
                    thread, length = [], 0
            if thread:
                yield thread
