"""Name the folder for the memory in use, as text. Loading `pathlib` would add a fifth to the hook before a call."""

import os

from hardwon.advising.checksums import checksum
from hardwon.marks import home_path

_DESTINATION = ("MEMORY_SERVICE_URL", "MEM_DATABASE_URL", "MEM_TENANT")


def destination_path() -> str:
    """Each service, database and tenant has its own, so that nothing is delivered to another."""
    return f"{home_path()}/hooks/to-{checksum(*(os.environ.get(name, '') for name in _DESTINATION))}"
