"""Temporal's histories, read without its SDK."""

from hardwon.formats.temporal.attempts import Recording
from hardwon.formats.temporal.events import is_history
from hardwon.formats.temporal.histories import read_history

__all__ = ["Recording", "is_history", "read_history"]
