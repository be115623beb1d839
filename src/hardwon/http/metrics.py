"""Prometheus metrics. No label holds a tenant, a project or any other text of a user's."""

import os
from contextlib import suppress
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from hardwon.model.context import Context
from hardwon.model.problems import UnavailableError
from hardwon.service import Service


class Metrics:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        # Several workers write their figures to files, and whichever is asked adds them up.
        own = None if os.environ.get("PROMETHEUS_MULTIPROC_DIR") else self._registry
        if own is None:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self.requests = Histogram(
            "hardwon_request_seconds", "Time to reply", ["method", "route", "status"], registry=own
        )
        self._answers = Counter("hardwon_answers", "Questions, by their best tier", ["tier"], registry=own)
        gauge = partial(Gauge, registry=own, multiprocess_mode="mostrecent")
        self._depth = gauge("hardwon_queue_depth", "Jobs that have not ended")
        self._age = gauge("hardwon_queue_age_seconds", "Age of the oldest such job")

    def count_answer(self, context: Context) -> None:
        self._answers.labels(context.matches[0].tier if context.matches else "none").inc()

    def render(self) -> bytes:
        with suppress(UnavailableError):
            backlog = self._service.health.backlog()
            self._depth.set(backlog.jobs)
            self._age.set(backlog.age_seconds)
        return generate_latest(self._registry)
