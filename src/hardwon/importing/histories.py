"""Store a Temporal run, of which the store may hold any part already."""

from hardwon.client import Memory
from hardwon.importing.parts import in_parts
from hardwon.model.evidence import Ingest, IngestStatus


def store_history(memory: Memory, ingest: Ingest) -> list[IngestStatus]:
    """Returns before it is learned, and nothing if this history was stored before, even if it was erased since."""
    # Only equality shows that. A worker's plugin may have recorded later attempts and not the earlier events.
    end = memory.next_position(ingest.run_id or "", project=ingest.project)
    if end - 1 == ingest.records[-1].source_position:
        return []
    *earlier, last = in_parts(ingest.records)
    parts = [ingest.model_copy(update={"records": part, "success": None}) for part in earlier]
    parts.append(ingest.model_copy(update={"records": last}))
    return [memory.ingest_many([part], wait=False)[0] for part in parts]
