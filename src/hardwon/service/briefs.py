"""Gather what to know before a task."""

from hardwon.model.access import Caller
from hardwon.model.briefs import Brief, BriefEntry, BriefRequest
from hardwon.model.search import Query
from hardwon.service.search import Search
from hardwon.store.database import Database


class Briefs:
    def __init__(self, database: Database, search: Search) -> None:
        self._database = database
        self._search = search

    def brief(self, caller: Caller, wanted: BriefRequest) -> Brief:
        """What to know before a task. Without a task, the project's standing advice."""
        found = self._search.query(caller, Query(query=wanted.task, project=wanted.project, entity_type="correction"))
        entries = [BriefEntry.model_validate(dict(result)) for result in found.results]
        return Brief(corrections=entries, text="\n".join(entry.content for entry in entries))
