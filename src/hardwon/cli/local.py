"""Open this machine's store, for the commands that never go through a service."""

from contextlib import closing
from typing import TYPE_CHECKING

from hardwon.settings import Settings

if TYPE_CHECKING:
    from hardwon.service import Service


def local_service() -> "closing[Service]":
    from hardwon.service import Service  # slow to load, and most commands do without

    return closing(Service(Settings.read()))
