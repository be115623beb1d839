"""Show what the memory would have done for runs that are over."""

from hardwon.replay.report import Report, report_of
from hardwon.replay.timeline import Timeline
from hardwon.replay.trials import Trial

__all__ = ["Report", "Timeline", "Trial", "report_of"]
