"""Have the distiller read while nobody is watching, if the user has turned it on."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from hardwon.client.memory import Memory
from hardwon.distiller import choice
from hardwon.distiller.prompts import Prompts
from hardwon.distiller.schedule import read_if_due
from hardwon.model.access import Caller
from hardwon.model.problems import HardwonError

if TYPE_CHECKING:
    from hardwon.service import Service

logger = logging.getLogger("hardwon")

_LOOK_SECONDS = 60


def distill_if_due() -> None:
    """In all projects of the store that the environment names. While the distiller is off, no store is opened."""
    try:
        if (chosen := choice.current()).is_on:
            with Memory(learn_in_background=False) as memory:
                read_if_due(Prompts(memory._backend.call, memory.location, chosen))
    except HardwonError as error:
        logger.warning("The distiller cannot start: %s", error)


def distill_tenants_if_due(service: "Service") -> None:
    from hardwon.client.in_process import InProcess
    from hardwon.service.upkeep.overview import Overview

    try:
        if (chosen := choice.current()).is_on:
            for tenant in Overview(service.database, service.embedder).tenants():
                backend = InProcess(service, Caller(tenant))
                read_if_due(Prompts(backend.call, backend.location, chosen, tenant=tenant))
    except HardwonError as error:
        logger.warning("The distiller cannot start: %s", error)


@contextmanager
def distilling(service: "Service") -> Iterator[None]:
    """The settings are read at each look, so a running service can be told to start or stop."""
    ended = threading.Event()

    def keep_looking() -> None:
        while not ended.is_set():
            try:
                distill_tenants_if_due(service)
            except Exception:
                logger.exception("The distiller failed.")
            ended.wait(_LOOK_SECONDS)

    # Nobody waits for it: a call that is cut off stores nothing, and is made again.
    threading.Thread(target=keep_looking, name="hardwon-distiller", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
