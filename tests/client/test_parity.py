"""`Memory` does the same embedded and over HTTP."""

import re
from datetime import UTC, datetime
from types import MappingProxyType

import hardwon
from hardwon import HardwonError, Memory, Record
from hardwon.model import limits
from tests.transcripts import NO_UPSTREAM, installing, pushing, said

VARYING = re.compile(r"(?:fix|rec|job)_[0-9a-f]+|\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?|(?<=\d\.\d\d)\d+")
ODD_IDS = ["a/b", "a/", "/a", "..", "a/retry", "50% ?#&+", "%2F", "数据库"]


def plain(result):
    if isinstance(result, list):
        return [plain(one) for one in result]
    return result and (type(result), VARYING.sub("…", result.model_dump_json()))


def results_of(memory):
    yield memory.ingest(iter(pushing()), project="shop", ingest_id="run-1", source="transcript:ci", success=True)
    yield memory.ingest([Record(role="user", text="boom\x00 \ud83d", timestamp=datetime(2020, 1, 1, tzinfo=UTC))])
    yield memory.ingest_many([MappingProxyType({"records": installing(), "project": "lab"})])
    yield memory.ingest_many([])
    for ingest_id in ODD_IDS:
        memory.ingest([said("hello")], ingest_id=ingest_id)
        yield memory.retry_ingest(ingest_id)
        yield memory.forget_ingest(ingest_id)
    yield memory.context(NO_UPSTREAM.format("login"), command="git push", project="shop", widen=True, limit=1)
    yield memory.query("boom\x00 \ud83d")
    yield memory.query(until=datetime(2021, 1, 1, tzinfo=UTC), tool="", source="", since="", cursor="")
    yield memory.fixes(project="shop", tool="", cursor="")
    yield memory.errors(solved=False)
    [fix] = memory.fixes(tool="git", status="active", ingest_id="run-1").fixes
    yield memory.outcome(fix.id, False, quality=0, note="no remote", outcome_id="o-1")
    yield memory.edit(fix.id, steps=("git push -u origin HEAD",))
    yield memory.get(fix.id)
    yield memory.add_fix("error: the lock file is out of date", ["make lock"], tool="make", id="lock/1")
    yield memory.forget(fix.id)
    yield memory.status()


def refusals_of(memory, monkeypatch):
    def refusal(call, *args, **fields):
        try:
            call(*args, **fields)
        except HardwonError as error:
            return type(error), str(error)

    yield hardwon.ConflictError, refusal(memory.ingest, installing(), project="shop", ingest_id="run-1")
    yield hardwon.NotFoundError, refusal(memory.get, "fix_0")
    yield hardwon.NotFoundError, refusal(memory.forget, "..")
    yield hardwon.NotFoundError, refusal(memory.outcome, "fix_0", True)
    yield hardwon.NotFoundError, refusal(memory.ingest_status, "run-1", project="lab")
    yield hardwon.InvalidInputError, refusal(memory.ingest, [said("hello", "robot")])
    yield hardwon.InvalidInputError, refusal(memory.ingest, [said("hello")], ingest_id="postgres://app:hunter2@db/x")
    yield hardwon.InvalidInputError, refusal(memory.ingest_many, [{"records": pushing()}, {"records": []}])
    yield hardwon.InvalidInputError, refusal(memory.add_fix, "error: no lock file", "make lock")
    yield hardwon.InvalidInputError, refusal(memory.get, "")
    yield hardwon.InvalidInputError, refusal(memory.edit, "lock/1")
    yield hardwon.InvalidInputError, refusal(memory.fixes, cursor="?")
    with monkeypatch.context() as small:
        small.setattr(limits, "MAX_REQUEST_BYTES", 100)
        too_large = refusal(memory.ingest, pushing())
    yield hardwon.TooLargeError, too_large
    memory.close()
    yield hardwon.UnavailableError, refusal(memory.ingest, pushing())


def test_results_and_refusals_are_the_same_embedded_and_remote(serving, tmp_path, monkeypatch):
    with (
        serving() as (url, _),
        Memory(url, tenant="équipe") as remote,
        Memory(home=tmp_path / "other", tenant="équipe") as embedded,
    ):
        for here, there in zip(results_of(embedded), results_of(remote), strict=True):
            assert plain(here) == plain(there)
        both = zip(refusals_of(embedded, monkeypatch), refusals_of(remote, monkeypatch), strict=True)
        for (kind, here), (_, there) in both:
            assert here == there
            assert here[0] is kind
