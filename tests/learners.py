"""Stand in for another release's learner."""

from dataclasses import replace

from hardwon.learn import read_run
from hardwon.service.evidence import learning
from hardwon.service.procedures import tasks

_READ = learning._read


def read_errors_as(monkeypatch, read):
    """`read` is given a run's records, and returns what `read_run` would."""

    def reading(*run):
        found = _READ(*run)
        return replace(found, errors=read(found.records), errors_since=0)

    monkeypatch.setattr(learning, "_read", reading)


def find_no_errors(monkeypatch):
    read_errors_as(monkeypatch, lambda _: read_run([]))


def change_tasks(monkeypatch, change):
    """A task for which `change` gives None is not found."""
    real = tasks.tasks_of
    monkeypatch.setattr(tasks, "tasks_of", lambda *run: [*filter(None, map(change, real(*run)))])
