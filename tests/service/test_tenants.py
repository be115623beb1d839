from concurrent.futures import ThreadPoolExecutor

import pytest

from hardwon import Memory
from hardwon.model.problems import NotFoundError
from tests.transcripts import NO_MODULE, installing

NO_YAML = NO_MODULE.format("yaml")
REMEDIES = ["pip install pyyaml", "uv add pyyaml"]


@pytest.fixture
def tenants(home):
    """Two tenants that wrote at once, with the same project, ids and error."""

    def write(memory, remedy):
        memory.ingest(installing(remedy=remedy), project="shop", ingest_id="run", run_id="run")
        memory.outcome(memory.fixes().fixes[0].id, True, outcome_id="try")

    with Memory(tenant="a") as a, Memory(tenant="b") as b, ThreadPoolExecutor(2) as pool:
        list(pool.map(write, (a, b), REMEDIES))
        yield a, b


def test_each_tenant_sees_its_own_alone(tenants):
    for memory, remedy in zip(tenants, REMEDIES, strict=True):
        answer = memory.context(NO_YAML, project="shop", widen=True)
        assert ([match.steps for match in answer.matches], answer.seen.runs) == ([[remedy]], 1)
        assert [(fix.steps, fix.successes) for fix in memory.fixes().fixes] == [([remedy], 2)]
        assert [error.runs for error in memory.errors().errors] == [1]
        assert [result.title for result in memory.query("pyyaml", entity_type="record").results] == [remedy]
        assert (memory.query().count, memory.status().records, memory.status().jobs["done"]) == (4, 3, 1)


def test_a_tenant_cannot_touch_anothers_items(tenants):
    a, b = tenants
    [fix] = b.fixes().fixes

    for touch in (a.get, a.forget, lambda id: a.edit(id, status="retired"), lambda id: a.outcome(id, False)):
        with pytest.raises(NotFoundError):
            touch(fix.id)
    a.forget_ingest("run")

    assert (a.fixes().fixes, b.fixes().fixes) == ([], [fix])
