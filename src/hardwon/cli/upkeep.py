"""Commands that move, copy and rebuild a store. All but `redact` open it directly."""

import gzip
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from hardwon.cli.local import local_service
from hardwon.cli.options import AsJson
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.progress import count_down
from hardwon.client import Memory
from hardwon.formats.exports import export_lines
from hardwon.model.problems import InvalidInputError

if TYPE_CHECKING:
    from hardwon.service import Service


def export(
    file: Annotated[str, typer.Argument(help="A name that ends in .gz is compressed. - is standard output.")] = "-",
    tenant: Annotated[str | None, typer.Option(help="Only this tenant.")] = None,
    project: Annotated[str | None, typer.Option("--project", "-p", help="Only this project, and no keys.")] = None,
) -> None:
    """Write everything as JSON Lines, for `mem import`."""
    with local_service(warn=True) as service:
        lines = (f"{line}\n".encode() for line in service.transfer.export(tenant, project))
        if file == "-":
            sys.stdout.buffer.writelines(lines)
            return
        with _in_place_of(Path(file)) as path, (gzip.open if file.endswith(".gz") else open)(path, "wb") as output:
            output.writelines(lines)
    complain(f"Exported to {file}.")


def import_(
    file: Annotated[str, typer.Argument(help="From `mem export`, plain or .gz. - is standard input.")],
    as_json: AsJson = False,
) -> None:
    """Add an export to this store, all or nothing."""
    with local_service(warn=True) as service:
        added = service.transfer.load(export_lines(file))
        _catch_up(service)
        if left := service.upgrade.remaining():
            complain(f"An older version read {counted(left, 'run')}. The next command or worker learns them again.")
    if as_json:
        say_json(dict(added))
    else:
        runs, records = counted(added["runs"], "run"), counted(added["records"], "record")
        say(f"Imported {runs}, {records} and {counted(added['entities'] - added['records'], 'other item')}.")


def backup(file: Annotated[Path, typer.Argument(help="To restore it, put it in MEM_HOME as hardwon.db.")]) -> None:
    """Copy the embedded store, even while it is in use."""
    with local_service(warn=True) as service, _in_place_of(file) as path:
        service.database.back_up(path)
    complain(f"Backed up to {file}.")


def reindex() -> None:
    """Index and learn everything again, keeping ids, edits and outcomes."""
    with local_service(warn=True) as service:
        if not service.reindexer.begin():
            complain("Resuming the reindex that was interrupted.")
        count_down("Upgrading", service.upgrade.remaining, service.upgrade.advance)
        _catch_up(service)
    complain("Reindexed.")


def redact(as_json: AsJson = False) -> None:
    """Take secrets out of what is stored, by today's rules and your own patterns."""
    with Memory() as memory:
        done = memory.redact()
    if as_json:
        say_json(done)
    elif done.rows:
        say(f"Took {counted(done.secrets, 'secret')} out of {counted(done.rows, 'row')}.")
        say("Backups, exports and the agents' own logs still hold them, so replace those that are in use.")
    else:
        say("Found no secret.")


def _catch_up(service: "Service") -> None:
    count_down("Indexing and learning", service.reindexer.remaining, service.reindexer.advance)
    count_down("Embedding", service.vectors.remaining, service.vectors.catch_up)
    model = service.embedder.status(service.vectors.remaining())
    if model.backlog and model.state != "off":
        cause = f"{model.backlog:,} are not yet searchable by meaning: {model.detail}"
        complain(f"{cause}. Once the model works, any worker catches up, and so does `mem reindex`.")


@contextmanager
def _in_place_of(target: Path) -> Iterator[Path]:
    """A private file that takes the target's name once it is whole."""
    if target.name == "hardwon.db" and target.exists():
        raise InvalidInputError(f"{target} is a store, which may be in use: choose another name")
    try:
        if target.exists() and not target.is_file():
            raise InvalidInputError(f"{target} is no regular file: name one, or - for standard output")
        with NamedTemporaryFile(dir=target.parent, prefix=f".{target.name}.", delete=False) as file:
            path = Path(file.name)
            try:
                yield path
                os.fsync(file.fileno())
                path.replace(target)
            finally:
                path.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInputError(f"{target} cannot be written: {error.strerror}") from None
