"""In the background it waits until a call is worth making."""

from datetime import timedelta

from hardwon import Memory
from hardwon.client.background import distill_if_due
from hardwon.distiller.ledger import held_ledger
from hardwon.hooks.launching import launch_learning
from tests.distiller.turns import many, tell, unread, until
from tests.servers.hardwon import Daemon
from tests.servers.models import NO_LESSONS, Raw


def let_pass(**span):
    with held_ledger(wait=False) as ledger:
        for progress in ledger.stores.values():
            progress.unread_since = progress.unread_since and progress.unread_since - timedelta(**span)
            for event in filter(None, [progress.setback, *progress.failures.values()]):
                event.at -= timedelta(**span)


def calls_after(model, **span):
    let_pass(**span)
    before = len(model.requests)
    distill_if_due()
    return len(model.requests) - before


def test_while_it_is_off_nothing_is_opened(home):
    distill_if_due()
    assert not home.exists()


def test_it_waits_for_twenty_turns_of_any_project(memory, model, monkeypatch):
    tell(memory, *many(19))
    monkeypatch.setenv("MEM_PROJECT", "blog")
    assert calls_after(model) == 0
    tell(memory, "Please make the header a little darker", run="run-2")
    assert (calls_after(model), unread(memory)) == (1, 0)


def test_a_few_turns_wait_for_an_hour(memory, model):
    tell(memory, *many(2))
    assert [calls_after(model, minutes=minutes) for minutes in (0, 59, 2)] == [0, 0, 1]
    tell(memory, "Please make the header a little darker", run="run-2")
    assert calls_after(model, minutes=1) == 0


def test_after_each_failure_it_waits_twice_as_long_and_says_why(memory, model, mem):
    tell(memory, *many(20))
    model.usual = Raw(401)
    assert [calls_after(model, minutes=minutes) for minutes in (0, 4, 2, 9, 2)] == [1, 0, 1, 0, 1]
    assert "answered 401" in mem("distill", "--dry-run").stdout
    model.usual = NO_LESSONS
    mem("distill")
    assert "failed" not in mem("distiller", "status").stdout


def test_a_prompt_that_keeps_failing_rests_for_a_day_and_hurries_no_other(memory, model):
    tell(memory, *many(20))
    model.usual = "No."
    assert [calls_after(model, hours=1) for _ in range(5)] == [1, 1, 1, 0, 0]
    model.usual = NO_LESSONS
    tell(memory, "Please make the header a little darker", run="run-2")
    assert [calls_after(model, minutes=1), calls_after(model, hours=1), unread(memory)] == [0, 1, 20]
    assert (calls_after(model, days=1), unread(memory)) == (1, 0)


def test_it_does_not_queue_behind_another_reader(memory, model):
    tell(memory, *many(20))
    with held_ledger(wait=False):
        distill_if_due()
    assert model.requests == []


def test_a_service_reads_every_tenant_with_the_stored_choice(scripted, serving, mem):
    mem("distiller", "on", "--url", scripted.url, "--model", "small")
    with Memory(tenant="north") as north, Memory(tenant="south") as south:
        tell(north, *many(20))
        tell(south, *many(20))
        with serving():
            until(lambda: unread(north) + unread(south) == 0)
    assert len(scripted.requests) == 2


def test_a_worker_reads_too(memory, model, mem):
    tell(memory, *many(20))
    with Daemon("worker"):
        until(lambda: unread(memory) == 0)
    tell(memory, *many(40)[20:], run="run-2")
    with Daemon("worker", "--until-idle") as worker:
        assert worker.wait() == 0
    assert unread(memory) == 0


def test_so_does_the_process_that_the_hooks_start(memory, scripted, mem):
    mem("distiller", "on", "--url", scripted.url, "--model", "small")
    tell(memory, *many(20))
    launch_learning()
    until(lambda: unread(memory) == 0)
    assert len(scripted.requests) == 1
