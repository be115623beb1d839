import re
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import Memory, connectors
from hardwon.connectors.workspace import STATE_FOLDER
from hardwon.model.access import Caller
from hardwon.model.overview import Period
from hardwon.service import Service
from hardwon.service.upkeep.overview import Overview
from hardwon.settings import Settings
from hardwon.store import tables
from hardwon.web.charts import over_time
from hardwon.web.wording import percent
from tests.transcripts import failed, installing, pushing, solved_in_chat

on_both = pytest.mark.database("sqlite", "postgresql")


@pytest.fixture
def overview(service):
    return Overview(service.database, service.embedder)


def days_ago(days, records):
    return [record | {"timestamp": datetime.now(UTC) - timedelta(days=days)} for record in records]


def counts(overview, days):
    return [(day.met, day.answered) for day in overview.figures(Caller(), Period(days=days)).days]


@on_both
def test_an_error_is_answered_only_once_its_fix_is_known(overview, memory):
    for days, records in [(9, installing("old")), (3, installing()[:1]), (2, installing()), (1, installing()[:1])]:
        memory.ingest(days_ago(days, records))
    memory.ingest(days_ago(1, installing()[:1]), project="other")
    assert counts(overview, 4) == [(1, 0), (1, 0), (2, 1), (0, 0)]


@on_both
def test_a_written_fix_answers_from_then_on_and_a_retired_one_does_not(overview, memory):
    failure = [failed("make", "error: no rule for hay")]
    memory.ingest(days_ago(1, failure))
    fix = memory.add_fix("error: no rule for hay", ["make hay"])
    memory.ingest(failure)
    assert counts(overview, 2) == [(1, 0), (1, 1)]
    memory.edit(fix.id, status="retired")
    assert counts(overview, 2) == [(1, 0), (1, 0)]


@on_both
def test_projects_tenants_and_what_waits_keep_to_their_scope(overview, memory):
    memory.remember("Title", "Content", project="shop")
    memory.put_messages(solved_in_chat("error: no hay", "make hay"), project="farm")
    memory.outcome(prompt="greet", success=True, project="prompts")
    with Memory(tenant="acme") as theirs:
        theirs.remember("Title", "Content", project="anvils")
    assert overview.tenants() == ["acme", "default"]
    assert overview.projects(Caller()) == ["farm", "prompts", "shop"]
    assert overview.projects(Caller(projects=("shop", "unused"))) == ["shop"]
    assert [overview.waiting(Caller(), project).total for project in (None, "shop", "prompts")] == [2, 1, 0]


@on_both
def test_a_failed_job_is_shown_and_can_be_tried_again(web, service):
    web.post("/memory/ingest", json={"records": pushing(), "ingest_id": "first"})
    assert "1 run waiting" in web.read("/")
    with service.database.write(None) as connection:
        connection.execute(tables.jobs.update().values(status="failed", due_at=None, error="The disk is full"))
    assert "1 job failed" in web.read("/")
    [run] = web.links("/runs?failed=true", "^/runs/")
    assert "The disk is full" in web.read(run)
    web.send_form("/retry/first")
    assert "1 run waiting" in web.read("/")


@on_both
def test_both_lists_are_for_the_period(web, memory):
    memory.ingest(days_ago(20, [*installing("old"), failed("make", "error: no straw")]))
    memory.ingest(days_ago(1, [*installing("new", "pip install new"), failed("make", "error: no hay")]))
    assert re.findall("'old'|'new'|straw|hay", web.read("/?days=7")) == ["'new'", "hay"]
    assert re.findall("'old'|'new'|straw|hay", web.read("/?days=30")) == ["'old'", "'new'", "hay", "straw"]


def test_the_health_panel_names_a_failed_connector_and_a_missing_model(visitor_of, key, monkeypatch, tmp_path):
    broken = connectors.ConnectorStatus(name="slack", ok=False, last_attempt=datetime.now(UTC), error="No such channel")
    (tmp_path / STATE_FOLDER).mkdir(parents=True)
    (tmp_path / STATE_FOLDER / "slack.status.json").write_text(broken.model_dump_json())
    monkeypatch.chdir(tmp_path)
    with closing(Service(Settings.read(embedding_model=str(tmp_path / "none")))) as service, visitor_of(service) as web:
        assert not service.embedder.warm()
        assert re.search("Model Unavailable: .* slack Failed just now : No such channel", web.read("/"))
        web.sign_in(key(projects=["shop"]))
        assert web.read("/").endswith("slack Failed just now")
        web.sign_in(key(tenant="acme"))
        assert "slack" not in web.read("/")


def test_only_all_is_a_hundred_percent():
    assert [percent(share) for share in (0, 1 / 201, 0.5, 200 / 201, 1)] == ["0%", "1%", "50%", "99%", "100%"]


@given(st.lists(st.tuples(st.dates(), st.integers(0, 10**6)), min_size=1))
def test_a_chart_loses_no_count_and_stays_within_its_frame(found):
    chart = over_time([(day, total, total // 2) for day, total in [*found, (date(2026, 3, 2), 1)]])
    assert chart.total == sum(total for _, total in found) + 1
    assert len(chart.bars) <= 60
    assert chart.top >= max(bar.total for bar in chart.bars)
