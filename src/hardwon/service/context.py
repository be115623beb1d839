"""Answer an error with the fixes that suit it."""

from hardwon.learn import read_symptom
from hardwon.model.access import Caller, Scope
from hardwon.model.context import Candidate, Context, Question
from hardwon.model.lessons import Symptom
from hardwon.recall.tiers import answer
from hardwon.redaction import redact
from hardwon.service.access import read_scope
from hardwon.service.search import Search
from hardwon.store import fixes, misses, sightings
from hardwon.store.database import Database

_OF_EACH_KIND = 50
_BY_SEARCH = 20
_MISSES = 200


class Answers:
    def __init__(self, database: Database, search: Search) -> None:
        self._database = database
        self._search = search

    def answer(self, caller: Caller, question: Question) -> Context:
        """What fixed this error, or a similar one."""
        scope = read_scope(caller, question.project)
        # Redacted as the stored errors were, so that one with a secret in it is still the same error.
        asked = read_symptom(*(redact(text or "") for text in (question.error, question.command, question.tool)))
        candidates = self._candidates(scope, asked)
        if question.widen and question.project:
            candidates |= self._from_other_projects(read_scope(caller, None), question.project, asked)
        with self._database.read() as connection:
            in_vain = misses.latest(connection, scope, asked.tool, asked.signature, _MISSES)
            seen = sightings.seen(connection, scope, asked.tool, asked.signature)
        return answer(asked, list(candidates.values()), [miss for _, miss in in_vain], seen, question.limit)

    def _candidates(self, scope: Scope, asked: Symptom) -> dict[int, Candidate]:
        with self._database.read() as connection:
            same = fixes.best_with_signature(connection, scope, asked.signature, _OF_EACH_KIND)
            found = same | fixes.best_with_shape(connection, scope, asked.shape, _OF_EACH_KIND)
        # Meaning matters only for an account of an error in someone's own words, which comes without a command.
        similar = self._search.similar_fixes(scope, asked.error, _BY_SEARCH, by_meaning=not asked.command and not same)
        with self._database.read() as connection:
            found |= fixes.known(connection, similar.keys() - found.keys())
        return {pk: Candidate(fix=fix, closeness=similar.get(pk)) for pk, fix in found.items()}

    def _from_other_projects(self, everything: Scope, project: str, asked: Symptom) -> dict[int, Candidate]:
        others = {pk: one for pk, one in self._candidates(everything, asked).items() if one.fix.project != project}
        with self._database.read() as connection:
            proven = fixes.proven_in_several_projects(connection, everything, others)
        return {pk: others[pk].model_copy(update={"foreign": True}) for pk in proven}
