"""Decide whether a guard concerns a call. It is pure, and on the standard library alone."""

from hardwon.guards.corrections import correction_of
from hardwon.guards.paths import covers
from hardwon.guards.patterns import fault_in
from hardwon.guards.stops import Stop, Terms, failed_in, passed_in, stop_of, told

__all__ = [
    "Stop",
    "Terms",
    "correction_of",
    "covers",
    "failed_in",
    "fault_in",
    "passed_in",
    "stop_of",
    "told",
]
