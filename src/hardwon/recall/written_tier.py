"""Add to tier 2 the notes and written procedures that are about an error."""

from collections.abc import Mapping, Sequence

from hardwon.learn.fixes.cautions import is_destructive
from hardwon.learn.recalled import INDENT
from hardwon.learn.words import shorten
from hardwon.model.context import Context, Hit, Match
from hardwon.model.procedures import Procedure, step_line
from hardwon.recall.fix_wording import WARNINGS
from hardwon.recall.quoting import beginning, marked, quoted
from hardwon.recall.symptom_fit import ENOUGH, Complaint

_LENGTH = 1200


def written_matches(complaint: Complaint, hits: Sequence[Hit], procedures: Mapping[int, Procedure]) -> list[Match]:
    matches = []
    for hit in hits:
        entity, procedure = hit.entity, procedures.get(hit.pk)
        names = [entity.title, entity.context, procedure.trigger if procedure else None]
        if (fit := complaint.fit(list(filter(None, names)), entity.content, hit.closeness)) >= ENOUGH:
            steps = [step_line(step) for step in procedure.steps] if procedure else []
            cautions = ["destructive"] if any(map(is_destructive, steps)) else []
            matches.append(Match.of_text(2, entity, fit, steps=steps, cautions=cautions))
    return sorted(matches, key=lambda match: (-match.score, -match.confidence, match.id))


def with_written(answer: Context, written: Sequence[Match], limit: int) -> Context:
    """They take the places that fixes leave."""
    added = written[: limit - sum(match.tier == 2 for match in answer.matches)]
    lines = [line for match in added for line in _paragraph(match)]
    if not lines:
        return answer
    text = f"\n{INDENT}".join([answer.tier_2, *lines]) if answer.tier_2 else marked(lines)
    return answer.model_copy(update={"tier_2": text, "matches": [*answer.matches, *added]})


def _paragraph(match: Match) -> list[str]:
    content = (match.content or "").removeprefix(f"{match.title}\n")
    return [
        f"A {match.entity_type} may apply ({shorten(match.title or '', 200)}):",
        *quoted(beginning(content, _LENGTH)),
        *(WARNINGS[caution] for caution in match.cautions),
        f"Written down, not learned from runs; id {match.id}",
    ]
