"""Show what the memory would have done for runs that are over."""

from hardwon.replay.summary import Summary, summary_of
from hardwon.replay.timeline import Timeline

__all__ = ["Summary", "Timeline", "summary_of"]
