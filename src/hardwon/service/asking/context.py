"""Answer an error with the fixes, notes and docs that suit it."""

from collections.abc import Mapping

import sqlalchemy as sa

from hardwon.learn import read_symptom
from hardwon.model.access import Caller, Scope
from hardwon.model.context import Candidate, Context, Match, Question
from hardwon.model.entities import NOTE_KINDS
from hardwon.recall.doc_tier import doc_match, docs_text, fitting_docs
from hardwon.recall.symptom_fit import Complaint
from hardwon.recall.tiers import Shortlist
from hardwon.recall.written_tier import with_written, written_matches
from hardwon.redaction import redact
from hardwon.service.access import read_scope
from hardwon.service.asking.search import Search
from hardwon.service.asking.source import Finder
from hardwon.store import advice, entities, fixes, misses, procedures, sightings
from hardwon.store.database import Database

_OF_EACH_KIND = 50
_AT_ONCE = 5
_BY_SEARCH = 20
_MISSES = 200
_EMBEDDED_LENGTH = 1000


class Answers:
    def __init__(self, database: Database, search: Search) -> None:
        self._database = database
        self._search = search

    def answer(self, caller: Caller, question: Question) -> Context:
        """What fixed this error, or a similar one, and what notes and docs say of it."""
        scope = read_scope(caller, question.project)
        # Redacted as the stored errors were, so that one with a secret in it is still the same error.
        output, command, tool = (redact(text or "") for text in (question.error, question.command, question.tool))
        asked = read_symptom(output, command, tool)
        complaint = Complaint(asked, output)
        finder = self._search.finder(asked.error.strip()[-_EMBEDDED_LENGTH:])
        with self._database.read() as connection:
            in_vain = misses.latest(connection, scope, asked.tool, asked.signature, _MISSES)
            seen = sightings.seen(connection, scope, asked.tool, asked.signature)
        shortlist = Shortlist(asked, [miss for _, miss in in_vain], question.limit)
        self._gather(finder, scope, shortlist)
        if question.widen and question.project:
            self._gather(finder, read_scope(caller, None), shortlist, beside=question.project)
        found = shortlist.answer(seen)
        if not complaint.says_something:
            return found
        found = with_written(found, self._written(finder, scope, complaint), question.limit)
        docs = self._docs(finder, scope, complaint, question.limit)
        return found.model_copy(update={"tier_3": docs_text(docs), "matches": [*found.matches, *docs]})

    def _written(self, finder: Finder, scope: Scope, complaint: Complaint) -> list[Match]:
        hits = next(finder.batches(scope, NOTE_KINDS, complaint.text), [])
        if "procedure" in finder.types_held(scope):
            with self._database.read() as connection:
                revised = advice.procedures_with_versions(connection, scope)
        else:
            revised = set()
        if revised:
            found = next(finder.batches(scope, ("procedure",), complaint.text, among=revised), [])
            hits += [hit for hit in found if not hit.entity.is_learned]
        if not hits:
            return []
        with self._database.read() as connection:
            stored = procedures.get(connection, [hit.pk for hit in hits])
        return written_matches(complaint, hits, {pk: one.procedure for pk, one in stored.items() if one.procedure})

    def _docs(self, finder: Finder, scope: Scope, complaint: Complaint, limit: int) -> list[Match]:
        matches = []
        for doc in fitting_docs(complaint, next(finder.batches(scope, ("doc",), complaint.text), []), limit):
            with self._database.read() as connection:
                sections = entities.parts_of(connection, scope.tenant, doc.hit.part_of or "")
            matches.append(doc_match(doc, [one.entity for one in sections]))
        return matches

    def _gather(self, finder: Finder, scope: Scope, shortlist: Shortlist, beside: str | None = None) -> None:
        """From the cheapest place to look to the dearest, and in each only while it brings something new."""
        asked, before = shortlist.asked, len(shortlist)
        with self._database.read() as connection:
            same = fixes.best_with_signature(connection, scope, asked.signature, _OF_EACH_KIND)
            shortlist.consider(_candidates(connection, scope, dict.fromkeys(same), beside))
            shaped = fixes.best_with_shape(connection, scope, asked.shape, shortlist.bar, _OF_EACH_KIND)
            for start in range(0, len(shaped), _AT_ONCE):
                some = dict.fromkeys(pk for pk in shaped[start : start + _AT_ONCE] if pk not in same)
                had_some = len(shortlist) > before
                if not shortlist.consider(_candidates(connection, scope, some, beside)) and had_some:
                    break
        if len(shortlist) == before:
            # Meaning matters only for an account of an error in someone's own words, which comes without a command.
            similar = finder.similar_fixes(scope, asked.error, _BY_SEARCH, by_meaning=not asked.command and not same)
            with self._database.read() as connection:
                shortlist.consider(_candidates(connection, scope, similar, beside))


def _candidates(
    connection: sa.Connection, scope: Scope, closeness: Mapping[int, float | None], beside: str | None
) -> list[Candidate]:
    """`beside` a project, only the fixes of others that worked in at least two."""
    found = fixes.known(connection, closeness)
    if beside:
        others = [pk for pk, fix in found.items() if fix.project != beside]
        found = {pk: found[pk] for pk in sorted(fixes.proven_in_several_projects(connection, scope, others))}
    return [Candidate(fix=fix, closeness=closeness[pk], foreign=bool(beside)) for pk, fix in found.items()]
