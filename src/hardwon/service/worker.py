"""Work through the queue, and do chores when it is empty."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from hardwon.model.problems import UnavailableError
from hardwon.redaction import redact
from hardwon.service.learning import Learner
from hardwon.store import jobs
from hardwon.store.database import Database

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
"""A dead worker's job is taken over after this long."""
RETRY_DELAY = timedelta(seconds=1)
_MAX_FAILURES = 3
_MAX_CLAIMS = 20
"""A job that takes its process down with it must end too."""
_IDLE_SECONDS = 0.5
_OUTAGE_SECONDS = 1
_ERROR_LENGTH = 500


class Worker:
    def __init__(self, database: Database, learner: Learner, chores: Sequence[Callable[[], bool]]) -> None:
        self._database = database
        self._learner = learner
        self._chores = chores
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._woken = threading.Event()
        self._stopping = threading.Event()

    def start(self) -> None:
        """Work in a thread, if that is not happening yet."""
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="hardwon-worker", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self.wake()
        self.join()

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def wake(self) -> None:
        self._woken.set()

    def work_once(self) -> bool:
        """Do one job, or else one chore. False if there was nothing to do."""
        if job := self._claim():
            self._do(job)
            return True
        return any(chore() for chore in self._chores)

    def _work(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                was_busy = self.work_once()
            except UnavailableError as error:
                logger.warning("The worker will try again: %s", error)
                was_busy = self._stopping.wait(_OUTAGE_SECONDS)
            except Exception:
                logger.exception("The worker will try again")
                was_busy = self._stopping.wait(_OUTAGE_SECONDS)
            if not was_busy:
                self._woken.wait(_IDLE_SECONDS)

    def _claim(self) -> jobs.Job | None:
        with self._database.read() as connection:
            if not jobs.any_due(connection, datetime.now(UTC)):
                return None
        with self._database.write(None) as connection:
            now = datetime.now(UTC)
            return jobs.claim(connection, now, now + LEASE)

    def _do(self, job: jobs.Job) -> None:
        if job.claims > _MAX_CLAIMS:
            self._fail(job, f"its worker stopped {_MAX_CLAIMS} times before it was done", may_retry=False)
            return
        try:
            with self._leased(job):
                self._learner.work_on(job)
        except UnavailableError:
            raise  # no fault of the job's, which is claimed again when its lease ends
        except Exception as error:
            logger.exception("Job %s failed", job.id, extra={"fields": {"job_id": job.id}})
            self._fail(job, f"{type(error).__name__}: {error}", may_retry=job.failures + 1 < _MAX_FAILURES)
        else:
            with self._database.write(None) as connection:
                jobs.finish(connection, job)
            logger.info("Job %s is done", job.id, extra={"fields": {"job_id": job.id}})

    def _fail(self, job: jobs.Job, error: str, *, may_retry: bool) -> None:
        retry_at = datetime.now(UTC) + RETRY_DELAY * 2**job.failures if may_retry else None
        with self._database.write(None) as connection:
            jobs.fail(connection, job, redact(error)[:_ERROR_LENGTH], retry_at)

    @contextmanager
    def _leased(self, job: jobs.Job) -> Iterator[None]:
        ended = threading.Event()

        def renew() -> None:
            while not ended.wait(LEASE.total_seconds() / 3):
                with suppress(UnavailableError), self._database.write(None) as connection:
                    jobs.renew(connection, job, datetime.now(UTC) + LEASE)

        renewer = threading.Thread(target=renew, name="hardwon-lease", daemon=True)
        renewer.start()
        try:
            yield
        finally:
            ended.set()
            renewer.join()
