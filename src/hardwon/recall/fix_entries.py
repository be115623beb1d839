"""Put a fix into the words of a brief, for an agent that has not met its error yet."""

from posixpath import basename

from hardwon.learn.advice.speaking import BRIEF, is_a_persons
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.errors.masks import ABSOLUTE_PATH
from hardwon.learn.fixes.differences import difference, one_wraps_the_other
from hardwon.learn.trust import AGREEING, RECURRING
from hardwon.learn.words import mentions, shorten, whole_word
from hardwon.model.briefs import BriefEntry, Recalled
from hardwon.model.fixes import KnownFix, Standing
from hardwon.model.occurrences import Action, Symptom
from hardwon.recall.brief_entries import record_of
from hardwon.recall.fix_wording import WARNINGS

_ERROR_LENGTH = 160
_FEW_WORDS = 3
_HOMES = ("/home/", "/Users/", "/tmp/", "/private/", "~")


def of_fix(fix: KnownFix) -> Recalled | None:
    """None if it is not to be volunteered."""
    if (reach := BRIEF.judge(fix).verdict) == "never":
        return None
    standing, symptom = fix.standing, fix.standing.symptom
    steps = "\n".join(map(_told, standing.actions))
    record = record_of(standing.successes, standing.successes + standing.failures)
    lines = [steps, *_replaced(standing), *(WARNINGS[caution] for caution in standing.cautions), record]
    error = shorten(_without_homes(symptom.error.partition("\n")[0]), _ERROR_LENGTH)
    failing = shorten(symptom.command if symptom.vague else symptom.tool, 40)
    title = f"If {failing or 'a command'} fails" + (f" with: {error}" if error else "")
    if reach == "standing" and (finding := read_finding(symptom.error)):  # one line's edit is no model for another's
        title = f"The linter keeps finding the same mistake, as in: {shorten(finding.message, _ERROR_LENGTH)}"
        lines = [f"{standing.runs} conversations broke this rule. Check with `{shorten(symptom.command, 60)}`."]
    for name in standing.varies:
        title, *lines = (whole_word(name).sub("<name>", text) for text in (title, *lines))
    recurs = reach == "any" and max(standing.runs, standing.runs_met) >= RECURRING
    return Recalled(
        part="fixes",
        entry=BriefEntry(
            id=fix.id, title=title, content="\n".join(lines).strip(), confidence=standing.confidence, recurs=recurs
        ),
        names=[_subject(symptom) or error],
        about=f"{symptom.error}\n{steps}",
        is_written=False,
        is_proven=standing.successes >= AGREEING or is_a_persons(fix.authored),
        is_for_tasks=reach == "any",
        error=error,
    )


def _subject(symptom: Symptom) -> str:
    """What failed, without the prose that it carried: a message or a description was one task's own."""
    if not (call := read_written_call(symptom.command)) or call.form != "shell":
        return symptom.tool
    return " ".join(word for word in (*call.launcher, call.program, *call.args) if " " not in word)


def _told(action: Action) -> str:
    """A command that only wanted quotes holds one run's files."""
    marks = " or ".join(f"`{mark}`" for mark in action.quotes)
    return f"Quote each argument that holds {marks}, in any command." if marks else action.text


def _replaced(standing: Standing) -> list[str]:
    """The rest of a long command was that run's own, so only its change is told, unless a name in that is too."""
    corrections = (action.text for action in standing.actions if action.kind == "correction" and not action.quotes)
    failed, corrected = (read_written_call(text) for text in (standing.symptom.command, next(corrections, "")))
    if not failed or not corrected:
        return []
    if one_wraps_the_other(failed, corrected):
        how, wrapper = ("without", failed) if len(failed.args) > len(corrected.args) else ("behind", corrected)
        return [f"That is, run your own command {how} `{wrapper.program}`."]
    change = difference(failed, corrected)
    takes_a_name = any(mentions(standing.symptom.error, word) for word in change.added if not word.startswith("-"))
    if takes_a_name or not 0 < change.size <= _FEW_WORDS < len(corrected.args):
        return [f"In place of: {shorten(standing.symptom.command, 160)}"]
    words = (f"{how} `{' '.join(some)}`" for how, some in (("with", change.added), ("without", change.removed)) if some)
    return [f"That is, run your own command {' and '.join(words)}."]


def _without_homes(error: str) -> str:
    return ABSOLUTE_PATH.sub(lambda path: f"…/{basename(path[0])}" if path[0].startswith(_HOMES) else path[0], error)
