"""A run that comes in parts teaches what it would have taught whole, and only its open end is read again."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from hardwon import Memory
from hardwon.learn import cases, steps
from hardwon.model.endings import GAP
from hardwon.service import Service
from hardwon.settings import Settings
from hardwon.store import tables
from tests.tasks import mending
from tests.transcripts import NO_MODULE, deploying, failed, installing, pushing, ran, said

PIECES = [
    lambda name: installing(name, f"pip install {name}"),
    lambda name: installing(name, f"pip download {name}", works=False),
    lambda name: [failed("python app.py", NO_MODULE.format(name))],
    lambda name: [ran(f"pip install {name}", "Successfully installed")],
    lambda _: [ran("python app.py", "ready")],
    lambda _: [failed("curl db", "curl: (7) Connection refused"), ran("curl db", "ok")],
    lambda name: [ran(f"cat {name}.py", "pass")] * 12,
    lambda name: [ran("make test", "12 passed", cwd=f"/shop/{name}"), ran("make lint", cwd="/shop")],
    lambda name: [said(f"From now on, never run `{name}ctl reset` here.", "user"), said("Noted.")],
    lambda name: [ran(f"{name}ctl reset", "done")],
    lambda _: [said("go ahead", "user")],
    lambda _: [said("I will look at this next:")],
    lambda _: mending(),
    pushing,
    deploying,
]
COLUMNS = {
    tables.occurrences: ["occurrence"],
    tables.sightings: ["tool", "signature", "passed_on_retry", "at"],
    tables.misses: ["miss"],
    tables.tasks: ["task"],
    tables.accounts: ["key", "account"],
    tables.command_uses: ["folder", "command", "passed_at"],
}


def conversation(dice, pieces):
    records = [one for _ in range(pieces) for one in dice.choice(PIECES)(dice.choice(["cart", "tax", "mail"]))]
    began = datetime(2026, 3, 2, tzinfo=UTC)
    return [{**one, "source_position": n, "timestamp": began + timedelta(seconds=n)} for n, one in enumerate(records)]


def taught(service, memory, project):
    with service.database.read() as connection:
        rows = {
            table.name: sorted(map(repr, connection.execute(found)))
            for table, names in COLUMNS.items()
            for found in [sa.select(*(table.c[name] for name in names))]
            for found in [found.join(tables.runs).where(tables.runs.c.project == project)]
        }
    fixes = sorted((fix.steps, fix.successes, fix.failures) for fix in memory.fixes(project=project).fixes)
    proposed = memory.query(project=project, entity_type="correction", status="proposed", limit=100).results
    return rows, fixes, sorted((one.content, one.times_said) for one in proposed)


@pytest.mark.database("sqlite")
@pytest.mark.parametrize("seed", range(4))
def test_in_parts_it_teaches_what_it_does_whole_whichever_process_learns_each(seed, service, memory):
    dice = random.Random(seed)
    records, sent = conversation(dice, 70), 0
    records[150]["text"] = GAP if seed == 1 else records[150]["text"]
    with Memory(learn_in_background=False) as sender, closing(Service(Settings.read())) as other:
        while part := records[sent : (sent := sent + dice.randint(1, 14))]:
            sender.ingest(part, run_id="long", project="parts", wait=False)
            assert (other if seed == 2 and dice.random() < 0.4 else service).worker.work_once()
    memory.ingest(records, run_id="long", project="whole")

    whole = taught(service, memory, "whole")
    assert all(whole[0].values())
    assert taught(service, memory, "parts") == whole


def test_a_record_that_comes_late_or_is_erased_is_read_in_its_place(service, memory):
    records = conversation(random.Random(0), 40)
    late = [one for one in records if one.get("command", "").startswith("pip install")][:1]
    memory.ingest([one for one in records[:-2] if one not in late], run_id="long", project="parts")
    erased = memory.ingest([{**late[0], "command": "make clean"}], run_id="long", project="parts")
    memory.forget_ingest(erased.ingest_id, project="parts")
    for part in (records[-2:-1], late, records[-1:]):
        memory.ingest(part, run_id="long", project="parts")
    memory.ingest(records, run_id="long", project="whole")

    assert taught(service, memory, "parts") == taught(service, memory, "whole")


@pytest.mark.database("sqlite")
def test_a_new_turn_is_read_alone_and_only_the_latest_errors_are_followed_again(memory, monkeypatch):
    memory.ingest([one for n in range(100) for one in installing(f"lib{n}", f"pip install lib{n}")], run_id="long")
    read, followed = [], []
    for module, name, calls in [(steps, "result_of", read), (cases, "credit", followed)]:
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, real=real, calls=calls: calls.append(args) or real(*args))

    memory.ingest(pushing(), run_id="long")

    assert (len(read), len(followed)) == (2, 21)
    assert ["git push -u origin cart"] in [fix.steps for fix in memory.fixes(tool="git").fixes]
