"""Judge the trials in the spool, and log how each stands."""

from collections.abc import Sequence
from pathlib import Path

from hardwon.advising import trials
from hardwon.client import Memory
from hardwon.hooks import log
from hardwon.hooks.folder import write_whole
from hardwon.hooks.spool import Trial


def judge_trials(memory: Memory, files: Sequence[Path], source: str) -> None:
    """A trial that the next turn may yet decide is kept."""
    for file in files:
        kept = Trial.read(file)
        trial = trials.Trial(kept.entry, kept.fix, kept.at, kept.failures, kept.keys or trials.keys_of(kept.steps))
        followed, is_final = trials.judge(memory, trial, source, may_count=not kept.quiet)
        log.mark(kept.entry, followed)
        if is_final:
            file.unlink()
        else:
            write_whole(file, kept._replace(steps=[], keys=trial.keys))
