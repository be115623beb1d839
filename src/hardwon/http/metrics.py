"""Prometheus metrics. No label holds a tenant, a project or any other text of a user's."""

from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from hardwon.model.context import Context
from hardwon.model.problems import UnavailableError
from hardwon.service import Service


class Metrics:
    def __init__(self, service: Service) -> None:
        self._service = service
        own = self._registry = CollectorRegistry()
        ProcessCollector(registry=own)
        self.requests = Histogram(
            "hardwon_request_seconds", "Time to reply", ["method", "route", "status"], registry=own
        )
        self._answers = Counter("hardwon_answers", "Questions, by their best tier", ["tier"], registry=own)
        self._depth = Gauge("hardwon_queue_depth", "Jobs that have not ended", registry=own)
        self._age = Gauge("hardwon_queue_age_seconds", "Age of the oldest such job", registry=own)

    def count_answer(self, context: Context) -> None:
        self._answers.labels(context.matches[0].tier if context.matches else "none").inc()

    def render(self) -> bytes:
        with suppress(UnavailableError):
            backlog = self._service.health.backlog()
            self._depth.set(backlog.jobs)
            self._age.set(backlog.age_seconds)
        return generate_latest(self._registry)
