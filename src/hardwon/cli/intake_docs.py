"""Take in the reference docs of a repository or a folder, and say what changed."""

from hardwon.cli.output import complain, counted, say, say_json
from hardwon.client import Memory
from hardwon.importing.doc_files import Skip
from hardwon.importing.docs import changed_docs, read_docs, store_docs
from hardwon.model.docs import SourceChanges
from hardwon.settings import Settings

_NAMED = 3


def ingest_docs(source: str, project: str | None, dry_run: bool, as_json: bool, allow_erasure: bool) -> None:
    files, project = read_docs(source), project or Settings.read().project
    for reason, paths in files.skipped.items():
        names = "" if reason is Skip.OTHER else f": {_some(paths)}"
        complain(f"Skipped {counted(len(paths), 'file')} ({reason}){names}")
    with Memory(learn_in_background=False) as memory:
        docs, changes, kept = changed_docs(memory, files, project, allow_erasure=allow_erasure or dry_run)
        if not dry_run:
            store_docs(memory, files, docs, project)
    if kept:
        complain(f"Kept the stored text of {counted(len(kept), 'doc')} that could not be read: {_some(kept)}")
    if as_json:
        skipped = {reason.name.lower(): len(files.skipped.get(reason, ())) for reason in Skip}
        say_json(SourceChanges(**dict(changes), source=files.source, commit=files.commit, skipped=skipped))
    else:
        read = f"{counted(len(files.texts), 'doc')} in {files.source}" + (
            f" at {files.commit[:12]}" if files.commit else ""
        )
        counts = ", ".join(f"{number:,} {change}" for change, number in changes)
        say(f"{read}: {counts}." + " Nothing was stored." * dry_run)


def _some(paths: list[str]) -> str:
    return ", ".join(paths[:_NAMED]) + (f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else "")
