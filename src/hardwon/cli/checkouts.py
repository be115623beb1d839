"""Which project a command is about, and whose instruction files the memory is told of."""

from collections.abc import Iterable
from pathlib import Path

from hardwon.cli.output import complain
from hardwon.client import Memory
from hardwon.importing.instructions import checkout_of, send_instructions
from hardwon.model.problems import ForbiddenError, HardwonError
from hardwon.repositories import project_of
from hardwon.settings import Settings


def project_here(named: str | None, folder: Path = Path()) -> str | None:
    """The one that the hooks use in that folder, unless another is named."""
    return Settings.read(project=named).project or project_of(folder)


def share_instructions(memory: Memory, project: str, folders: Iterable[Path], named: str | None) -> None:
    """Of the folders' checkouts that are the project's, the one that the user stands in, or else the main one."""
    here = checkout_of(".")
    checkouts = [one for one in dict.fromkeys(map(checkout_of, folders)) if one]
    own = [
        one for one in checkouts if project_of(one) == project or (one == here and _is_named(memory, project, named))
    ]
    if not own:
        return
    try:
        send_instructions(memory, max(own, key=lambda one: (one == here, (one / ".git").is_dir())), project)
    except ForbiddenError:
        pass  # someone with a better key will
    except HardwonError as error:
        complain(f"mem: the instruction files of {project} were not sent, so a lesson may repeat them: {error}")


def _is_named(memory: Memory, project: str, named: str | None) -> bool:
    """`--project` names this checkout's project, unless that is stored under a name of its own."""
    if project == Settings.read().project:
        return True
    return project == named and project_of(".") not in memory.status().projects
