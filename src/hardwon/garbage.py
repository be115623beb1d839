"""Tune the garbage collector, in the processes that are Hardwon's own. A program that imports it keeps its settings."""

import gc


def collect_seldom() -> None:
    """Loading and learning make many lasting objects, which the default threshold has it walk again and again."""
    gc.set_threshold(50_000)
