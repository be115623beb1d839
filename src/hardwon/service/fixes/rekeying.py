"""Give a fix the key by which this learner knows its error and steps, with all that people said of it."""

from dataclasses import replace
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn import read_symptom, written_remedy
from hardwon.learn.words import digest
from hardwon.model.fixes import Authored
from hardwon.model.occurrences import Occurrence, Symptom
from hardwon.store import entities, fixes, kept, links, occurrences, versions
from hardwon.store.search import SearchIndex

_NEVER = datetime.min.replace(tzinfo=UTC)


def read_again(connection: sa.Connection, index: SearchIndex, pk: int) -> bool:
    """From its stored error and command, if a person wrote it or no run teaches it. Returns whether it was so."""
    fix = fixes.get(connection, pk)
    if fix.authored.symptom:
        symptom = _symptom_anew(fix.authored.symptom)
        fixes.author(connection, pk, fix.authored.model_copy(update={"symptom": symptom}))
        # Its key is that of its first steps, which is how later ones are known to be an edit.
        first = next((one.authored.steps for one in versions.of(connection, pk) if one.authored), None)
        _rekey(connection, index, fix, symptom, written_remedy(first or fix.authored.steps or (), symptom))
        return True
    found = [replace(one, occurrence=_anew(one.occurrence)) for one in kept.of(connection, pk) if one.occurrence]
    if not found:
        return False
    kept.replace(connection, pk, found)
    if (shown := found[0].occurrence) and not occurrences.latest(connection, pk, 1):
        _rekey(connection, index, fix, shown.symptom, shown.remedy)
    return True


def merge(connection: sa.Connection, index: SearchIndex, fix: fixes.StoredFix, heir: int) -> bool:
    """False if people wrote other steps in each, so that both must stay."""
    authored = _together(fixes.get(connection, heir).authored, fix.authored)
    if authored is None:
        return False
    fixes.author(connection, heir, authored)
    fixes.hand_over(connection, fix, heir)
    links.copy(connection, fix.pk, heir)
    index.remove(connection, [fix.pk])
    entities.delete(connection, [fix.pk])
    return True


def _rekey(connection: sa.Connection, index: SearchIndex, fix: fixes.StoredFix, symptom: Symptom, remedy: str) -> None:
    parts = {"tool": symptom.tool or fix.key.tool, "signature": symptom.signature, "remedy": remedy}
    key = fix.key.model_copy(update=parts)
    twin = fixes.find(connection, key)
    if twin and twin != fix.pk and (other := fixes.get(connection, twin)).key == key:
        is_merged = merge(connection, index, other, fix.pk)
        key = key if is_merged else key.model_copy(update={"remedy": digest(remedy, fix.id)})
    fixes.rekey(connection, fix.pk, key)


def _together(one: Authored, other: Authored) -> Authored | None:
    """The later decision holds. A mere suggestion gives way to any."""
    for weak, strong in ((other, one), (one, other)):
        if weak == Authored() or (weak.suggested and strong != Authored()):
            return strong
    if one.steps and other.steps and one.steps != other.steps:
        return None
    earlier, later = sorted((one, other), key=lambda authored: authored.status_at or _NEVER)
    return earlier.model_copy(update={name: value for name, value in later if value})


def _anew(occurrence: Occurrence) -> Occurrence:
    symptom = _symptom_anew(occurrence.symptom)
    remedy = written_remedy([action.text for action in occurrence.actions], symptom)
    return occurrence.model_copy(update={"symptom": symptom, "remedy": remedy})


def _symptom_anew(old: Symptom) -> Symptom:
    """Only the lines of its cause are stored, so what was read from the rest of the output stays as it is."""
    tool = None if old.tool in old.command.split() else old.tool  # the command may be read as another's by now
    new = read_symptom(old.error, old.command, tool)
    if new.error != old.error:
        # They are stored without the indent that made some of them go on from the line above.
        alone = new.error.splitlines()
        lines = [line if line in alone or not at else f"  {line}" for at, line in enumerate(old.error.splitlines())]
        new = read_symptom("\n".join(lines), old.command, tool)
    if old.error and not new.error:
        return old
    return old.model_copy(update=new.model_dump(include={"tool", "command", "error", "signature", "shape", "vague"}))
