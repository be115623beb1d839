"""Open this machine's store, for the commands that never go through a service."""

from contextlib import closing
from typing import TYPE_CHECKING

from hardwon.cli.output import complain
from hardwon.settings import Settings

if TYPE_CHECKING:
    from hardwon.service import Service


def local_service(*, warn: bool = False) -> "closing[Service]":
    """With `warn`, tell a user whose other commands go to a service that this one does not."""
    from hardwon.service import Service  # slow to load, and most commands do without

    settings = Settings.read()
    if warn and settings.service_url:
        complain("This works on the store itself, whatever MEMORY_SERVICE_URL names.")
    return closing(Service(settings))
