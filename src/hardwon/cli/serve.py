"""Commands that run the service."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.metadata import version
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from hardwon.cli.here import environment
from hardwon.cli.local import local_service
from hardwon.cli.output import say
from hardwon.logs import run_as_daemon

logger = logging.getLogger("hardwon")


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"hardwon {version('hardwon')}")
        raise typer.Exit


def common_options(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def serve(
    host: Annotated[str, typer.Option(help="Any but loopback needs a key, or --no-auth.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8080,
    no_auth: Annotated[bool, typer.Option("--no-auth", help="A gateway guards this service.")] = False,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes that answer and learn: one a core.")] = 1,
) -> None:
    """Serve the HTTP API, and learn from what it is sent."""
    with _sharing_metrics() if workers > 1 else nullcontext():
        from hardwon import http  # the web stack is slow to load
        from hardwon.client.background import distilling

        run_as_daemon()
        with local_service() as service, distilling(service):
            access = "A key is required." if service.keys.are_required() else "No key is needed until one is created."
            http.serve(
                service,
                host,
                port,
                behind_gateway=no_auth,
                on_listening=lambda url: logger.info("Serving on %s. %s", url, access),
                workers=workers,
            )


@contextmanager
def _sharing_metrics() -> Iterator[None]:
    """Prometheus's client reads this when it is first imported."""
    with TemporaryDirectory(prefix="hardwon-metrics-") as folder, environment({"PROMETHEUS_MULTIPROC_DIR": folder}):
        yield


def worker(
    until_idle: Annotated[bool, typer.Option("--until-idle", help="Stop when there is nothing to do.")] = False,
) -> None:
    """Learn from queued runs, without serving."""
    from hardwon.client.background import distill_tenants_if_due, distilling

    run_as_daemon()
    with local_service() as service:
        if until_idle:
            while service.worker.work_once():
                pass
            distill_tenants_if_due(service)
        else:
            service.worker.start()
            with distilling(service):
                service.worker.join()
