"""Open a store or a service, and make calls on it."""

import os
import threading
from contextvars import ContextVar
from pathlib import Path
from typing import Self

from pydantic import SecretStr

from hardwon.client.backend import Backend
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.model.problems import InvalidInputError, UnavailableError
from hardwon.settings import Settings

DEFAULT_PROJECT_HERE = ContextVar[str | None]("DEFAULT_PROJECT_HERE", default=None)
"""The command line sets it, in a repository that was set up. An empty `project` declines it."""

_FILTERS = frozenset({"tool", "source", "cursor", "since", "until"})


class Connection:
    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        home: str | os.PathLike[str] | None = None,
        project: str | None = None,
        tenant: str | None = None,
        learn_in_background: bool = True,
    ) -> None:
        if url and home:
            raise InvalidInputError("give `url` for a service or `home` for a folder, not both")
        settings = Settings.read(api_key=api_key, home=home and Path(home), project=project, tenant=tenant)
        self._project = settings.project or (DEFAULT_PROJECT_HERE.get() if project is None else None)
        if home:
            settings = settings.model_copy(update={"database_url": None, "service_url": None})
        elif url and url.strip().lower().startswith("postgres"):
            settings = settings.model_copy(update={"database_url": SecretStr(url), "service_url": None})
        elif url:
            settings = settings.model_copy(update={"service_url": url})
        self._opened = _connect(settings, learn_in_background)
        self._closed = threading.Event()

    @property
    def location(self) -> str:
        """The service's URL, or the store's folder."""
        return self._opened.location

    @property
    def project(self) -> str | None:
        """That of the calls which name none."""
        return self._project

    @classmethod
    def _over(cls, backend: Backend) -> Self:
        """For the service's own ways in, which have a caller already."""
        opened = cls.__new__(cls)
        opened._project, opened._opened, opened._closed = None, backend, threading.Event()
        return opened

    def close(self) -> None:
        """Embedded, this finishes the job in hand. The others stay queued in the store."""
        self._closed.set()
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _backend(self) -> Backend:
        if self._closed.is_set():
            raise UnavailableError("this Memory is closed: open another")
        return self._opened

    def _fields(self, project: str | None, **others: object) -> dict[str, object]:
        """A blank filter is none, as it is in a URL."""
        given = {field: value for field, value in others.items() if field not in _FILTERS or value}
        return {"project": project or self._project, **given}

    def _call(self, operation: Operation[Sent, Reply], project: str | None = None, /, **fields: object) -> Reply:
        sent = self._fields(project, **fields) if "project" in operation.sent.model_fields else fields
        return self._backend.call(operation, operation.sent.parse(sent))


def _connect(settings: Settings, learn_in_background: bool) -> Backend:
    """Each backend is imported when it is chosen, since neither is quick to load."""
    if settings.service_url:
        from hardwon.client.remote import Remote

        return Remote(settings.service_url, settings)
    from hardwon.client.embedded import Embedded

    return Embedded(settings, learn_in_background)
