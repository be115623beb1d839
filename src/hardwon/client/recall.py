"""The calls that ask."""

import os
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.briefs import Brief
from hardwon.model.context import Context
from hardwon.model.decisions import PromptPage
from hardwon.model.entities import EntityType, Status
from hardwon.model.explanations import Explanation
from hardwon.model.fields import Changes
from hardwon.model.fixes import ErrorPage, FixPage
from hardwon.model.items import Item
from hardwon.model.search import ResultPage
from hardwon.model.status import StoreStatus


class RecallCalls(Connection):
    def context(
        self,
        error: str,
        *,
        tool: str | None = None,
        command: str | None = None,
        project: str | None = None,
        widen: bool = False,
        limit: int = 3,
        why: bool = False,
    ) -> Context:
        """What fixed this error, or a similar one. With the `command` that failed, the steps are fitted to it."""
        return self._call(
            op.CONTEXT, project, error=error, tool=tool, command=command, widen=widen, limit=limit, why=why or None
        )

    def explain(self, ingest_id: str, *, project: str | None = None) -> Explanation:
        """Each failure of an ingest's run, and the rules' verdicts on the steps after it. A fix's id gives its own."""
        return self._call(op.EXPLAIN, project, ingest_id=ingest_id)

    def brief(
        self,
        task: str | None = None,
        *,
        project: str | None = None,
        max_tokens: int = 2000,
        run_id: str | None = None,
        checkout: str | os.PathLike[str] | None = None,
    ) -> Brief:
        """What to know before a task. Without one, the project's standing advice.

        With the project's `checkout`, what is stale there is left out or marked. That folder is never sent.
        """
        brief = self._call(op.BRIEF, project, task=task, max_tokens=max_tokens, run_id=run_id)
        if checkout is None:
            return brief
        from hardwon.client.checking import checked

        return checked(brief, checkout, of_all_projects=not (project or self._project), max_tokens=max_tokens)

    def query(
        self,
        query: str | None = None,
        *,
        project: str | None = None,
        entity_type: EntityType | None = None,
        tool: str | None = None,
        source: str | None = None,
        since: datetime | str | None = None,
        until: datetime | str | None = None,
        status: Status = "active",
        needs_review: bool = False,
        limit: int = 10,
        cursor: str | None = None,
    ) -> ResultPage:
        """Search everything, by words and by meaning. Without a query, the newest come first."""
        filters = {"entity_type": entity_type, "tool": tool, "source": source, "since": since, "until": until}
        return self._call(
            op.QUERY,
            project,
            query=query,
            limit=limit,
            cursor=cursor,
            status=status,
            needs_review=needs_review,
            **filters,
        )

    def fixes(
        self,
        *,
        project: str | None = None,
        tool: str | None = None,
        ingest_id: str | None = None,
        status: Status | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> FixPage:
        """Fixes, the active and best proved first."""
        return self._call(
            op.LIST_FIXES, project, tool=tool, ingest_id=ingest_id, status=status, limit=limit, cursor=cursor
        )

    def errors(
        self, *, project: str | None = None, solved: bool | None = None, limit: int = 100, cursor: str | None = None
    ) -> ErrorPage:
        """The errors that runs met, most frequent first."""
        return self._call(op.LIST_ERRORS, project, solved=solved, limit=limit, cursor=cursor)

    def get(self, id: str) -> Item:
        """Any entity, with its evidence, versions, outcomes and links."""
        return self._call(op.GET_ITEM, id=id)

    def prompts(self, *, project: str | None = None, limit: int = 100, cursor: str | None = None) -> PromptPage:
        """How often each prompt was used, and how well it did."""
        return self._call(op.LIST_PROMPTS, project, limit=limit, cursor=cursor)

    def report_showings(self, showings: Iterable[Mapping[str, Any]], *, project: str | None = None) -> Changes:
        """Say what an agent was shown and which calls were stopped, by ids and sizes. The Overview counts them."""
        return self._call(op.PUT_SHOWINGS, project, showings=showings)

    def status(self) -> StoreStatus:
        """What the store holds, and how the queue and the model are doing."""
        return self._call(op.STATUS)
