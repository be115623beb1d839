"""Name the project of a folder's git repository. It is on the standard library alone, so that a hook starts quickly.

A repository keeps the first name that it is given, in its mark. A register in the user's own folder says which project
each remote and each checkout has led to, and who has each name that two repositories could both come by.
"""

import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from hardwon import marks

_MAX_NAME_LENGTH = 256
_MAX_CLONES = 5
"""How far a clone of a clone is followed."""
_REMOTE = re.compile(r'\s*\[\s*(?i:remote)\s+"([^"]*)"')
_URL = re.compile(r'\s*(?i:url)\s*=\s*"?([^"#;]*)')
_HOST = re.compile(r"(?!file:)[a-z][a-z+]*://[^/]*|[^/\\:]{2,}:(?!//)")
_WORKTREE_LAYOUTS = (
    r"/\.codex/worktrees/[^/]+/([^/]+)",
    r"/(?:\.cursor/worktrees|\.claude-worktrees|conductor/workspaces)/([^/]+)/",
    r"/([^/]+?)(?:/\.claude/|/\.?|[.-])worktrees/",
)
"""Where tools and people put worktrees. The group is the name of the main checkout's folder."""

_Entry = Literal["name", "remote", "folder"]


class Repository(NamedTuple):
    root: str
    """Of the checkout in hand."""
    git: str

    @property
    def mark(self) -> dict[str, str]:
        return marks.read_fields(self.git, marks.MARK)

    @property
    def marked_name(self) -> str | None:
        return _name(self.mark.get("project", ""))

    @property
    def remote(self) -> str | None:
        """The address of `origin`, or else of the first remote."""
        urls: dict[str, str] = {}
        section = None
        for line in marks.read_text(self.git, "config").splitlines():
            if line.lstrip().startswith("["):
                section = _REMOTE.match(line)
            elif section and (url := _URL.match(line)):
                urls.setdefault(section[1], url[1].strip())
        return urls.get("origin") or next(iter(urls.values()), None)

    @property
    def hosted_name(self) -> str | None:
        """What a clone on another machine is named."""
        return name_of_remote(remote) if (remote := self.remote) and _HOST.match(remote) else None

    @property
    def main_folder(self) -> Path:
        git = Path(self.git)
        return git.parent if git.name in (".git", ".bare") else git

    @property
    def worktrees(self) -> list[str]:
        """With those that were deleted, until git prunes them."""
        pointers = Path(self.git, "worktrees").glob("*/gitdir")
        return [os.path.normpath(one.parent / marks.read_text(str(one)) / "..") for one in pointers]

    def change_mark(self, **changes: str | None) -> None:
        fields = {name: value for name, value in {**self.mark, **changes}.items() if value}
        marks.write_fields(str(Path(self.git, marks.MARK)), fields)

    def rename(self, project: str, former_folders: Iterable[str] = ()) -> None:
        """With its worktrees, and the clones that are made later."""
        if project == project_of(self.root, keep=False):
            project_of(self.root)  # which enters it as the name's holder
        self.change_mark(project=project)
        _reserve(project)
        for folder in former_folders:
            _enter("folder", folder, project)
        if hosted := self.hosted_name:
            _enter("remote", hosted, project)
        _enter_folders(self, project)


def repository_of(folder: str | os.PathLike[str]) -> Repository | None:
    return Repository(*found) if (found := marks.checkout_around(folder)) else None


def project_of(folder: str | os.PathLike[str], *, keep: bool = True) -> str | None:
    """At first `owner/name` from the remote, or else the main checkout's folder name. None outside a repository.

    Without `keep` nothing is written, and the name may yet change.
    """
    repository = repository_of(folder)
    return _project(repository, keep, _MAX_CLONES) if repository else None


def set_up_project(folder: str | os.PathLike[str]) -> str | None:
    """None until `mem init` has run in the repository."""
    repository = repository_of(folder)
    return _project(repository, False, _MAX_CLONES) if repository and repository.mark.get("set_up") else None


def set_up_repositories() -> list[Repository]:
    found = (Repository(folder, git) for folder in _entered_folders() if (git := marks.git_folder(folder)))
    return [one for one in found if one.mark.get("set_up")]


def project_of_log(folder: str | None, remote: str | None, *, keep: bool = True) -> str | None:
    """A checkout that is gone, or on another machine, is known by the register and by what the log says of it."""
    place = Path((folder or "").replace("\\", "/").replace("\0", ""))
    if place.is_absolute() and os.path.isdir(place):  # noqa: PTH112 - it must not raise
        return project_of(place, keep=keep)
    if remote and (project := project_of_remote(remote)):
        return project
    if place.is_absolute():
        real = Path(os.path.realpath(place))
        for above in (real, *real.parents):
            if marks.git_folder(str(above)):
                return project_of(above, keep=keep)
            if project := _entry("folder", str(above)):
                return project
    return _project_of_unknown(place)


def project_of_remote(url: str) -> str | None:
    name = name_of_remote(url)
    return name and (_entry("remote", name) or name)


def name_of_remote(url: str) -> str | None:
    """The same for a repository's HTTPS and SSH addresses. The host, with any password, is no part of it."""
    if host := _HOST.match(url):
        return _name(url[host.end() :].partition("?")[0].strip("/").lower())
    return _name(Path(url.removesuffix("/.git")).name)


def folders_of(folder: str | os.PathLike[str]) -> list[str]:
    """The checkouts that the repository's project has or had on this machine."""
    if not (repository := repository_of(folder)):
        return []
    project = _project(repository, False, _MAX_CLONES)
    former = _entered_folders(project) if project else []
    own = [one for one in former if not (marks.git_folder(one) and project_of(one, keep=False) != project)]
    return list(dict.fromkeys([repository.root, str(repository.main_folder), *repository.worktrees, *own]))


def follow_rename(old: str, new: str) -> None:
    """Give this machine's checkouts of a project its new name, and so the remotes and the folders that led to it."""
    if folders := _entered_folders(old):
        _reserve(new)
    for folder in folders:
        with suppress(OSError):  # its former name leads there too
            if (git := marks.git_folder(folder)) and (found := Repository(folder, git)).marked_name == old:
                found.change_mark(project=new)
    for file in (*_register().glob("folder-*.json"), *_register().glob("remote-*.json")):
        if (entry := marks.read_fields(str(file))).get("value") == old:
            marks.write_private(str(file), {**entry, "value": new})


def _project(repository: Repository, keep: bool, clones: int) -> str | None:
    project, holder = (None, None) if repository.marked_name else _first_name(repository, keep, clones)
    if marked := repository.marked_name:  # another hook may have named it meanwhile
        project, holder = marked, None
    if keep and project:
        with suppress(OSError):  # what cannot be written is named anew each time
            _keep(repository, project, holder, is_marked=bool(marked))
    return project


def _first_name(repository: Repository, keep: bool, clones: int) -> tuple[str | None, str | None]:
    """With whom to enter as its holder, if another repository could come by the same name."""
    if not (clones and (remote := repository.remote) and (name_of_remote(remote) or remote.startswith("."))):
        folder = repository.main_folder
        # A marked checkout takes its name along when it moves, so whatever is made in its place is another.
        holder = f"checkout {folder}" if repository.root else f"bare {folder}"
        return _unshared(_name(folder.name), None if repository.root else holder, folder), holder
    if host := _HOST.match(remote):
        return _hosted_name(repository, remote, re.split("[@/]", host[0])[-1].partition(":")[0].lower())
    source = str(Path(repository.git).parent / remote.removeprefix("file://"))
    if git := marks.git_folder(source) or marks.bare_folder(source):
        root = str(Path(git).parent) if Path(git).name == ".git" else ""
        return _project(Repository(root, git), keep, clones - 1), None
    return name_of_remote(remote), None


def _hosted_name(repository: Repository, remote: str, server: str) -> tuple[str | None, str | None]:
    """One path on two servers is mostly a mirror, or an alias of SSH. A path without an owner is mostly neither."""
    name, project = name_of_remote(remote), project_of_remote(remote)
    if not name or not project or _entry("name", name) in (None, server):
        return project, server if name == project else None
    if "/" in name and not _is_unrelated(repository, _entered_folders(project)):
        return project, None
    return _unshared(name.rpartition("/")[2], server, Path(server, name)), server


def _is_unrelated(repository: Repository, folders: list[str]) -> bool:
    """Whether its history and theirs are known, and begin with different commits."""
    theirs = next(filter(None, (_first_commits(git) for git in map(marks.git_folder, folders) if git)), None)
    return bool(theirs and (own := _first_commits(repository.git)) and own.isdisjoint(theirs))


def _first_commits(git: str) -> set[str]:
    import subprocess  # it is slow to load, and this is rare

    with suppress(OSError, subprocess.SubprocessError):
        if not marks.read_text(git, "shallow"):
            command = ["git", "--git-dir", git, "rev-list", "--max-parents=0", "--all"]
            return set(subprocess.run(command, capture_output=True, text=True, timeout=5, check=True).stdout.split())
    return set()


def _unshared(name: str | None, holder: str | None, place: Path) -> str | None:
    """`api`, or `client-b/api-1f3a` if another has that."""
    candidate, attempt = name, 0
    while candidate and _entry("name", candidate) not in (None, holder):
        attempt += 1
        candidate = _name(f"{place.parent.name}/{name}-{_checksum(f'{place} {attempt}')[:4]}".lstrip("/"))
    return candidate


def _project_of_unknown(place: Path) -> str | None:
    layouts = (re.search(layout, place.as_posix()) for layout in _WORKTREE_LAYOUTS)
    if worktree := next(filter(None, layouts), None):
        main = place.as_posix()[: worktree.end(1)]
        return project_of(main, keep=False) if marks.git_folder(main) else _name(worktree[1])
    return _unshared(_name(place.name), None, place)


def _keep(repository: Repository, project: str, holder: str | None, *, is_marked: bool) -> None:
    """A bare repository may be shared by many people, and is left as it is."""
    if repository.root and not is_marked:
        repository.change_mark(project=project)
    if holder:
        _enter("name", project, holder)
    if (hosted := repository.hosted_name) and not _entry("remote", hosted):
        _enter("remote", hosted, project)
    if repository.root and _entry("folder", repository.root) != project:
        _enter_folders(repository, project)


def _reserve(name: str) -> None:
    """One that a person chose, so that no folder comes by it later."""
    if "/" not in name and not _entry("name", name):
        _enter("name", name, "chosen")


def _enter_folders(repository: Repository, project: str) -> None:
    for folder in {repository.root, str(repository.main_folder), *repository.worktrees}:
        _enter("folder", folder, project)


def _entered_folders(project: str | None = None) -> list[str]:
    entries = (marks.read_fields(str(file)) for file in _register().glob("folder-*.json"))
    return sorted(entry["key"] for entry in entries if entry.get("key") and project in (None, entry.get("value")))


def _entry(kind: _Entry, key: str) -> str | None:
    entry = marks.read_fields(_entry_file(kind, key))
    return entry.get("value") if entry.get("key") == key else None


def _enter(kind: _Entry, key: str, value: str) -> None:
    marks.write_private(_entry_file(kind, key), {"key": key, "value": value})


def _entry_file(kind: _Entry, key: str) -> str:
    return str(_register() / f"{kind}-{_checksum(key)}.json")


def _register() -> Path:
    return Path(marks.home_path(), "repositories")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _name(path: str) -> str | None:
    return "".join(filter(str.isprintable, path.removesuffix(".git")))[-_MAX_NAME_LENGTH:].strip() or None
