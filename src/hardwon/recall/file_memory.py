"""Put what is known of one file into words."""

from collections.abc import Mapping, Sequence
from posixpath import basename, splitext

from hardwon.model.entities import Entity
from hardwon.model.files import FileMemory
from hardwon.model.places import Companions
from hardwon.model.work import Account
from hardwon.recall.brief_entries import of_note
from hardwon.recall.brief_text import work_lines
from hardwon.recall.earlier_work import entry_of
from hardwon.recall.quoting import beginning, marked, quoted
from hardwon.recall.wording import stems_of

MOST_NOTES = 8
MOST_WORK = 5

_NOTE_LENGTH = 500


def file_memory(companions: Companions, notes: Sequence[Entity], work: Mapping[str, Account]) -> FileMemory:
    path = companions.path
    subject = set(stems_of(splitext(basename(path))[0]))
    entries = [of_note(note).entry for note in notes]
    accounts = [entry_of(id, account, subject) for id, account in work.items()]
    known = FileMemory(
        path=path, notes=entries, earlier_work=accounts, changes_with=companions.files, changes=companions.changes
    )
    return told(known)


def told(known: FileMemory) -> FileMemory:
    lines = ["Notes:"] * bool(known.notes)
    for entry in known.notes:
        lines.append(f"- {quoted(entry.title)[0].lstrip('# ')} ({entry.id})")
        lines += quoted(beginning(entry.content, _NOTE_LENGTH)) * (entry.content != entry.title)
    if known.changes_with:
        counted = ", ".join(f"{one.path} ({one.together} of {known.changes})" for one in known.changes_with)
        lines += ["Changes with it:", *quoted(counted)]
    lines += work_lines(known.earlier_work)
    return known.model_copy(update={"text": marked([f"What is known of {known.path}:", *lines]) if lines else ""})
