"""Keep the leases of the jobs that this process is working on."""

import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from hardwon.model.problems import UnavailableError
from hardwon.store import jobs
from hardwon.store.database import Database

LEASE = timedelta(seconds=10)
"""A dead worker's job is taken over after this long."""


class Leases:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: set[jobs.Job] = set()
        self._lock = threading.Lock()
        self._renewer: threading.Thread | None = None
        self._closed = threading.Event()

    def claim(self) -> jobs.Job | None:
        """It is renewed until it is let go."""
        with self._database.read() as connection:
            if not jobs.any_due(connection, datetime.now(UTC)):
                return None
        with self._database.write(None) as connection:
            now = datetime.now(UTC)
            job = jobs.claim(connection, now, now + LEASE)
        with self._lock:
            self._held.update([job] if job else [])
            if self._renewer is None:
                self._renewer = threading.Thread(target=self._renew, name="hardwon-leases", daemon=True)
                self._renewer.start()
        return job

    def let_go(self, job: jobs.Job) -> None:
        """Unless it has ended, it is claimed again when its lease does."""
        with self._lock:
            self._held.discard(job)

    def close(self) -> None:
        self._closed.set()
        if self._renewer:
            self._renewer.join()

    def _renew(self) -> None:
        while not self._closed.wait(LEASE.total_seconds() / 3):
            with self._lock:
                held = sorted(self._held, key=lambda job: job.pk)
            if held:
                with suppress(UnavailableError), self._database.write(None) as connection:
                    for job in held:
                        jobs.renew(connection, job, datetime.now(UTC) + LEASE)
