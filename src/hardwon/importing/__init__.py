"""Bring agents' logs into a memory."""

from hardwon.importing.logs import Imported, ImportOptions, import_log
from hardwon.importing.omissions import Omissions

__all__ = ["ImportOptions", "Imported", "Omissions", "import_log"]
