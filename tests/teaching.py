"""Lessons for tests of what is done with them."""

from hardwon import Guard
from tests.transcripts import said

NO_NPM = Guard(never="npm", instead="pnpm")
DAY = "2026-03-02T12:00:00Z"


def taught(memory, words="pnpm please, npm breaks our lockfile", guard=NO_NPM, *, at=(DAY,), project=None, **options):
    """A proposed lesson in the person's own words, which they said at those times in one conversation."""
    for time in at:
        turns = [said("Done.", timestamp=time), said(words, "user", timestamp=time)]
        memory.ingest(turns, project=project, run_id=words.split()[0])
        receipt = memory.record_lesson(words, words, guard=guard, project=project, **options)
    return memory.get(receipt.id)
