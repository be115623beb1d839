from datetime import UTC, datetime

import pytest

from hardwon.recall.periods import named_periods


@pytest.mark.parametrize("query", ["on 2026-03-02", "2nd of March, 2026", "Mar 2 2026", "in march 2026"])
def test_a_named_date_covers_its_own_time_and_not_a_distant_one(query):
    [period] = named_periods(query)

    assert datetime(2026, 3, 2, 12, tzinfo=UTC) in period
    assert datetime(2026, 2, 20, tzinfo=UTC) not in period
    assert datetime(2026, 4, 20, tzinfo=UTC) not in period


@pytest.mark.parametrize("query", ["2026-03-02 09:00:01 ERROR", "2026-03-02T09:00Z", "2026-13-45", "it may 20 times"])
def test_a_logs_timestamp_or_an_impossible_date_names_no_period(query):
    assert named_periods(query) == []
