"""A store's memory depends on which runs it holds, not on how they came or what else came and went."""

from itertools import count

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardwon.model.access import Caller
from hardwon.model.context import Question
from hardwon.model.evidence import IngestNamed, parse_ingests
from hardwon.model.fixes import ErrorFilter, FixFilter
from hardwon.model.search import Query
from tests.transcripts import NO_MODULE, installing, pushing

KINDS = [
    installing(),
    installing(works=False),
    installing(remedy="pip install -q pyyaml"),
    installing(remedy="uv add pyyaml"),
    [*installing(remedy="uv add pyyaml", works=False)[:2], *installing()],
    pushing(),
]
TENANTS = (Caller(f"tenant-{number}") for number in count())
few = settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])


@st.composite
def ingests(draw):
    """Runs of a few days, each cut in two parts."""
    parts = []
    for number, kind in enumerate(draw(st.lists(st.sampled_from(KINDS), min_size=2, max_size=4))):
        time, cut = f"2026-03-0{draw(st.integers(1, 3))}T09:00:00Z", draw(st.integers(0, 2))
        records = [{**record, "timestamp": time, "source_position": at} for at, record in enumerate(kind)]
        parts += [
            {"ingest_id": f"{number}{name}", "run_id": f"run-{number}", "records": part}
            for name, part in zip("ab", (records[:cut], records[cut:]), strict=True)
            if part
        ]
    return parts


def learn(service, *batches):
    caller = next(TENANTS)
    for batch in batches:
        service.ingests.submit(caller, parse_ingests(batch))
        while service.worker.work_once():
            pass
    return caller


def known(service, caller):
    """All that a caller can read, but for the opaque ids, and skills, which only later failures count against."""
    fixes = service.fixes.list(caller, FixFilter()).fixes
    steps = {fix.id: fix.steps for fix in fixes}
    answer = service.answers.answer(caller, Question(error=NO_MODULE.format("yaml")))
    results = service.search.query(caller, Query(query="pyyaml upstream", limit=100)).results
    return (
        [{**fix.model_dump(exclude={"id"}), "occurrences": sorted(map(repr, fix.occurrences))} for fix in fixes],
        [{**dict(e), "fix_id": steps.get(e.fix_id)} for e in service.fixes.errors(caller, ErrorFilter()).errors],
        answer.model_dump(include={"matches", "seen"}, exclude={"matches": {"__all__": {"id"}}}),
        sorted(result.model_dump_json(exclude={"id", "score"}) for result in results if not result.is_learned),
    )


@few
@given(parts=ingests(), data=st.data())
def test_the_order_of_arrival_does_not_matter(service, parts, data):
    one_by_one = [[part] for part in data.draw(st.permutations(parts))]

    assert known(service, learn(service, *one_by_one)) == known(service, learn(service, parts))


@few
@given(parts=ingests(), data=st.data())
def test_erasing_leaves_what_never_sending_would_have(service, parts, data):
    erased = data.draw(st.lists(st.sampled_from([part["ingest_id"] for part in parts]), min_size=1, unique=True))
    caller = learn(service, parts)

    for ingest_id in erased:
        service.eraser.erase_ingest(caller, IngestNamed(ingest_id=ingest_id))

    never_sent = learn(service, [part for part in parts if part["ingest_id"] not in erased])
    assert known(service, caller) == known(service, never_sent)
