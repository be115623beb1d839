"""Answer an error with the fixes, notes and docs that suit it."""

from collections.abc import Mapping

from hardwon.learn import read_symptom
from hardwon.model.context import Candidate, Context, Question
from hardwon.model.occurrences import Symptom
from hardwon.recall.doc_tier import doc_match, docs_text, fitting_docs
from hardwon.recall.sources import ErrorSource, FixSource, Sought
from hardwon.recall.symptom_fit import Complaint
from hardwon.recall.tiers import Shortlist
from hardwon.recall.withheld import withheld
from hardwon.recall.written_tier import with_written, written_matches

_OF_EACH_KIND = 50
_AT_ONCE = 5
_BY_SEARCH = 20
_MISSES = 200
_EMBEDDED_LENGTH = 1000


def answer(question: Question, source: ErrorSource, other_projects: FixSource | None) -> Context:
    asked = read_symptom(question.error, question.command or "", question.tool or "")
    gist = asked.error.strip()[-_EMBEDDED_LENGTH:]
    shortlist = Shortlist(asked, source.misses(asked, _MISSES), question.limit)
    _gather(shortlist, source, gist)
    if other_projects:
        _gather(shortlist, other_projects, gist)
    found = shortlist.answer(source.seen(asked))
    if not found.matches and found.seen.runs and source.of_any_status(asked.signature):
        found = found.model_copy(update={"is_withheld": True})
    if question.why:
        found = found.model_copy(update={"withheld": withheld(shortlist, found, source, Sought(asked.error, gist))})
    complaint = Complaint(asked, question.error)
    if not complaint.says_something:
        return found
    sought = Sought(complaint.text, gist)
    found = with_written(found, written_matches(complaint, *source.written(sought)), question.limit)
    fitting = fitting_docs(complaint, source.sections(sought), question.limit)
    docs = [doc_match(doc, source.doc_of(doc.hit)) for doc in fitting]
    return found.model_copy(update={"tier_3": docs_text(docs), "matches": [*found.matches, *docs]})


def _gather(shortlist: Shortlist, source: FixSource, gist: str) -> None:
    """From the cheapest place to look to the dearest, and in each only while it brings something new."""
    asked, before = shortlist.asked, len(shortlist)
    same = source.with_signature(asked.signature, _OF_EACH_KIND)
    shortlist.consider(_candidates(source, asked, dict.fromkeys(same)))
    shaped = source.with_shape(asked.shape, shortlist.bar, _OF_EACH_KIND)
    for start in range(0, len(shaped), _AT_ONCE):
        some = dict.fromkeys(pk for pk in shaped[start : start + _AT_ONCE] if pk not in same)
        had_some = len(shortlist) > before
        if not shortlist.consider(_candidates(source, asked, some)) and had_some:
            break
    if len(shortlist) == before:
        # Meaning matters only for an account of an error in someone's own words, which comes without a command.
        sought = Sought(asked.error, "" if asked.command or same else gist)
        shortlist.consider(_candidates(source, asked, source.similar(sought, _BY_SEARCH)))


def _candidates(source: FixSource, asked: Symptom, closeness: Mapping[int, float | None]) -> list[Candidate]:
    return [
        one.model_copy(update={"closeness": closeness[pk]})
        for pk, one in source.candidates(closeness, asked.signature).items()
    ]
