"""Release 0.1.0 promised a closed list of entity types, and its client refuses a reply that holds another."""

from pydantic import BaseModel

from hardwon.model.entities import Entity, EntityType
from hardwon.model.items import LinkPage
from hardwon.model.search import ResultPage

_STANDS_IN: dict[EntityType, EntityType] = {"work": "agent_decision"}


def for_client(reply: BaseModel, known: str) -> BaseModel:
    """`known` lists the newer types that the client has named. Any other goes as the released type nearest to it."""
    match reply:
        case ResultPage():
            return reply.model_copy(update={"results": [for_client(one, known) for one in reply.results]})
        case LinkPage():
            return reply.model_copy(update={"links": [for_client(one, known) for one in reply.links]})
        case Entity(entity_type=kind) if kind in _STANDS_IN and kind not in known.replace(",", " ").split():
            return reply.model_copy(update={"entity_type": _STANDS_IN[kind]})
    return reply
