import time
from datetime import UTC, datetime

import pytest

from tests.transcripts import said


@pytest.fixture(autouse=True)
def far_from_greenwich():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        yield
    time.tzset()


def test_times_are_stored_sorted_and_filtered_as_instants(memory):
    times = {"utc": "2026-03-02T03:00:00Z", "tokyo": "2026-03-02T11:00:00+09:00", "bare": "2026-03-02T02:30:00"}
    memory.ingest(said(f"clock {name}", timestamp=moment) for name, moment in times.items())

    assert [(result.content, result.timestamp) for result in memory.query().results] == [
        ("clock utc", datetime(2026, 3, 2, 3, tzinfo=UTC)),
        ("clock bare", datetime(2026, 3, 2, 2, 30, tzinfo=UTC)),
        ("clock tokyo", datetime(2026, 3, 2, 2, tzinfo=UTC)),
    ]
    for query in (None, "clock"):
        found = memory.query(query, since="2026-03-02T11:15:00+09:00", until="2026-03-01T21:45:00-05:00")
        assert [result.content for result in found.results] == ["clock bare"]


def test_a_record_without_a_real_time_is_dated_on_arrival(memory):
    before = datetime.now(UTC)
    memory.ingest([said("undated"), said("a zero value", timestamp="0001-01-01T00:00:00Z")])

    assert memory.query(since=before, until=datetime.now(UTC)).count == 2
