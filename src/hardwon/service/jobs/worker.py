"""Work through the queue, and do chores when it is empty."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from queue import Queue

from hardwon.model.problems import UnavailableError
from hardwon.redaction import redact
from hardwon.service.evidence.learning import Learner
from hardwon.service.index.vectors import Vectors
from hardwon.service.jobs.leases import Leases
from hardwon.store import jobs
from hardwon.store.database import Database
from hardwon.store.jobs import Job

logger = logging.getLogger(__name__)

RETRY_DELAY = timedelta(seconds=1)
_MAX_FAILURES = 3
_MAX_CLAIMS = 20
"""A job that takes its process down with it must end too."""
_GROUP_SECONDS = 0.2
"""Jobs that are learned within this time are embedded together, since the model is faster on more texts."""
_IDLE_SECONDS = 0.5
_OUTAGE_SECONDS = 1
_ERROR_LENGTH = 500

_MOST_AHEAD = 8
"""Groups that may wait for their vectors, so that neither thread stands still while the other has a long one."""


@dataclass
class _Learned:
    jobs: list[Job] = field(default_factory=list)
    owed: list[int] = field(default_factory=list)
    """The entities that are still owed a vector."""


class Worker:
    """One thread learns jobs in their order, while another embeds and ends those that came before."""

    def __init__(
        self, database: Database, learner: Learner, vectors: Vectors, chores: Sequence[Callable[[], bool]]
    ) -> None:
        self._database = database
        self._learner = learner
        self._vectors = vectors
        self._chores = chores
        self._leases = Leases(database)
        self._learned: Queue[_Learned | None] = Queue(maxsize=_MOST_AHEAD)
        self._threads: list[threading.Thread] = []
        self._starting = threading.Lock()
        self._woken = threading.Event()
        self._stopping = threading.Event()

    def start(self) -> None:
        """Work in the background, if that is not happening yet."""
        with self._starting:
            if not self._threads:
                for name, work in {"hardwon-worker": self._keep_learning, "hardwon-ender": self._keep_ending}.items():
                    self._threads.append(threading.Thread(target=work, name=name, daemon=True))
                    self._threads[-1].start()

    def stop(self) -> None:
        self._stopping.set()
        self.wake()
        self.join()
        self._leases.close()

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def wake(self) -> None:
        self._woken.set()

    def work_once(self) -> bool:
        """Do one job in this thread, or else one chore. False if there was nothing to do."""
        if job := self._leases.claim():
            self._learn(job, learned := _Learned())
            self._end(learned)
            return True
        return any(chore() for chore in self._chores)

    def _keep_learning(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            learned = _Learned()
            with self._outlasting_faults():
                deadline, job = time.monotonic() + _GROUP_SECONDS, None
                while time.monotonic() < deadline and (job := self._leases.claim()):
                    self._learn(job, learned, lambda pks: self._learned.put(_Learned(owed=pks)))
                # The jobs' own vectors are in the backlog too, so a chore would embed them a second time.
                has_worked = job or learned.jobs
                if not has_worked and (self._learned.unfinished_tasks or not any(do() for do in self._chores)):
                    self._woken.wait(_IDLE_SECONDS)
            if learned.jobs:
                self._learned.put(learned)
        self._learned.put(None)

    def _keep_ending(self) -> None:
        while learned := self._learned.get():
            with self._outlasting_faults():
                self._end(learned)
            self._learned.task_done()

    def _learn(self, job: Job, learned: _Learned, embed_early: Callable[[list[int]], None] | None = None) -> None:
        try:
            if job.claims > _MAX_CLAIMS:
                self._fail(job, f"its worker stopped {_MAX_CLAIMS} times before it was done", may_retry=False)
            else:
                learned.owed += self._learner.work_on(job, embed_early)
                learned.jobs.append(job)
        except UnavailableError:
            raise  # no fault of the job's
        except Exception as error:
            logger.exception("Job %s failed", job.id, extra={"fields": {"job_id": job.id}})
            self._fail(job, f"{type(error).__name__}: {error}", may_retry=job.failures + 1 < _MAX_FAILURES)
        finally:
            if job not in learned.jobs:
                self._leases.let_go(job)

    def _end(self, learned: _Learned) -> None:
        try:
            self._vectors.embed(list(dict.fromkeys(learned.owed)))
            with self._database.write(None) as connection:
                for job in sorted(learned.jobs, key=lambda job: job.pk):
                    jobs.finish(connection, job)
        finally:
            for job in learned.jobs:
                self._leases.let_go(job)
        for job in learned.jobs:
            logger.info("Job %s is done", job.id, extra={"fields": {"job_id": job.id}})

    def _fail(self, job: Job, error: str, *, may_retry: bool) -> None:
        retry_at = datetime.now(UTC) + RETRY_DELAY * 2**job.failures if may_retry else None
        with self._database.write(None) as connection:
            jobs.fail(connection, job, redact(error)[:_ERROR_LENGTH], retry_at)

    @contextmanager
    def _outlasting_faults(self) -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            logger.warning("The worker will try again: %s", error)
            self._stopping.wait(_OUTAGE_SECONDS)
        except Exception:
            logger.exception("The worker will try again")
            self._stopping.wait(_OUTAGE_SECONDS)
