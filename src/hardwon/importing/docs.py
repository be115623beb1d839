"""Bring the stored docs of a source in step with its repository or folder."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from hardwon.client import Memory
from hardwon.importing.doc_files import DocFiles
from hardwon.importing.doc_folders import read_folder
from hardwon.importing.doc_repositories import read_repository
from hardwon.importing.parts import batches
from hardwon.model import limits
from hardwon.model.access import DEFAULT_PROJECT
from hardwon.model.docs import Doc
from hardwon.model.erasures import is_large_share, too_much_gone
from hardwon.model.fields import Changes
from hardwon.model.problems import ForbiddenError, InvalidInputError
from hardwon.redaction import redact

_BATCH_BYTES = limits.MAX_REQUEST_BYTES // 2


class DocChanges(NamedTuple):
    docs: list[Doc]
    """What has to be sent, deletions last."""
    counts: Changes
    kept: list[str]
    """The stored docs whose files are still there, but were not read."""


def is_doc_source(source: str | None) -> bool:
    return (source or "").startswith(("git:", "doc:"))


def read_docs(source: str) -> DocFiles:
    kind, _, address = source.partition(":")
    if not address.partition("#")[0].strip():
        raise InvalidInputError(f"--source: write {'git:URL' if kind == 'git' else 'doc:FOLDER'}")
    return read_repository(address) if kind == "git" else read_folder(address)


def changed_docs(memory: Memory, files: DocFiles, project: str | None, *, allow_erasure: bool = False) -> DocChanges:
    stored = _stored(memory, files.source, project)
    if not stored and not files.texts:
        raise InvalidInputError(f"{files.source}: it holds no Markdown or plain text in UTF-8")
    docs, counts, held = [], Counter[str](), len(stored)
    for path, text in files.texts.items():
        # Of the redacted text, so that no secret can be guessed from it.
        revision, before = hashlib.sha256(redact(text).encode()).hexdigest()[:32], stored.pop(redact(path), "")
        counts["unchanged" if before == revision else "added" if before == "" else "updated"] += 1
        if before != revision:
            docs.append(Doc.parse({"path": path, "text": text, "revision": revision}, f"{path}: "))
    withheld = {PurePosixPath(redact(path)) for path in files.withheld()}
    kept = [path for path in stored if not withheld.isdisjoint([PurePosixPath(path), *PurePosixPath(path).parents])]
    gone = sorted(stored.keys() - kept)
    arrived = {doc.revision for doc in docs}
    lost = sum(stored[path] not in arrived for path in gone)  # the others were moved
    is_emptied = lost > 1 and not files.texts and not kept  # as a folder is whose disk is not mounted
    if not allow_erasure and (is_emptied or is_large_share(lost, held)):
        raise too_much_gone(files.source, lost, held, "docs")
    changes = Changes(**{name: counts[name] for name in Changes.model_fields} | {"deleted": len(gone)})
    return DocChanges([*docs, *(Doc(path=path, deleted=True) for path in gone)], changes, kept)


def store_docs(memory: Memory, files: DocFiles, docs: Sequence[Doc], project: str | None) -> None:
    for batch in batches(docs, _BATCH_BYTES, limits.MAX_ITEMS_PER_PUT):
        memory.put_docs(files.source, batch, commit=files.commit, project=project)


def _stored(memory: Memory, source: str, project: str | None) -> dict[str, str | None]:
    """In the project that a write goes to: a read that names none would cover all."""
    try:
        return _revisions(memory, source, project or memory.project or DEFAULT_PROJECT)
    except ForbiddenError:
        return _revisions(memory, source, project)  # a key for one project writes to that


def _revisions(memory: Memory, source: str, project: str | None) -> dict[str, str | None]:
    revisions: dict[str, str | None] = {}
    cursor = None
    while True:
        page = memory.docs(source=source, project=project, limit=limits.MAX_PAGE_SIZE, cursor=cursor)
        revisions |= {doc.path: doc.revision for doc in page.docs}
        if not (cursor := page.next_cursor):
            return revisions
