"""A store with something of every kind in it, each holding the word zebra."""

from tests.transcripts import installing, pushing, said


def furnish(memory):
    """Returns the ids of what it stored."""
    memory.ingest([said("A zebra, é and 数据库"), *pushing("zebra")], ingest_id="first", source="transcript:zebra")
    memory.ingest(installing("zebra", "pip install -U pip", works=False), run_id="growing")
    memory.ingest(installing("zebra", "pip install zebra"), run_id="growing")
    edited, erased = memory.fixes().fixes
    memory.edit(edited.id, steps=["make zebra"])
    memory.outcome(edited.id, True, quality=0.5, note="zebra", outcome_id="try-1")
    memory.forget(erased.id)
    memory.add_fix("error: the zebra is loose", ["close gate"], id="written")
    return ["first", *(result.id for result in memory.query(limit=100).results)]
