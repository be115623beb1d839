"""Tell the memory what a checkout's instruction files say, so that no lesson repeats them."""

import os
import re
import subprocess
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from hardwon.checkouts.folders import root_of
from hardwon.client import Memory
from hardwon.importing.doc_files import is_doc
from hardwon.importing.doc_repositories import git
from hardwon.importing.marked_files import MarkedFile
from hardwon.model import limits
from hardwon.model.fields import storable
from hardwon.model.lessons import InstructionsReceipt
from hardwon.model.problems import InvalidInputError

_IN_ANY_FOLDER = (
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    ".claude/rules/**/*.md",
    "GEMINI.md",
    ".cursorrules",
    ".cursor/rules/**/*.md",
    ".cursor/rules/**/*.mdc",
)
_AT_THE_TOP = (*_IN_ANY_FOLDER, ".github/copilot-instructions.md", ".github/instructions/**/*.instructions.md")
_OF_OTHERS = ("node_modules", "vendor", "site-packages")
_IMPORT = re.compile(r"(?<!\S)@((?:\\ |[^\s#])+)")
_MOST_HOPS = 5


def send_instructions(
    memory: Memory, folder: str | os.PathLike[str], project: str | None
) -> InstructionsReceipt | None:
    """Outside a checkout nothing is sent.

    What is sent replaces all that was sent before. So a file that cannot be read raises `InvalidInputError`, and
    nothing is sent: it would count as deleted.
    """
    root = checkout_of(folder)
    return memory.put_instructions(read_instructions(root), project=project) if root else None


def checkout_of(folder: str | os.PathLike[str]) -> Path | None:
    """None for a folder that is gone, though a checkout may lie above it."""
    return root_of(folder) if os.path.isdir(os.path.realpath(folder)) else None  # noqa: PTH112 - it must not raise


def read_instructions(root: Path) -> dict[str, str]:
    """The text of each by its path, without Hardwon's own block. A file with two names is read once."""
    texts: dict[str, str] = {}
    try:
        waiting = deque((file, 0) for file in _listed(root))
        while waiting:
            named, hops = waiting.popleft()
            file = Path(os.path.realpath(named))
            if not file.is_relative_to(root) or file.is_relative_to(root / ".git"):
                continue
            path = storable(file.relative_to(root).as_posix())
            if path in texts or not file.is_file() or (hops and not _is_text(path)):
                continue
            texts[path] = storable(MarkedFile.read(file, path).own_text())
            _check_size(texts, path)
            waiting += [(file.parent / one, hops + 1) for one in _imports(texts[path]) if hops < _MOST_HOPS]
    except OSError as error:
        raise InvalidInputError(f"{error.filename}: {error.strerror}") from None
    return texts


def _listed(root: Path) -> list[Path]:
    """Git knows the nested ones without a walk through what it ignores. At the top, ignored ones count too."""
    nested = [f":(glob,icase)**/{name}" for name in _IN_ANY_FOLDER]
    nested += [f":(glob,exclude)**/{name}/**" for name in _OF_OTHERS]
    listing = "-C", str(root), "-c", "core.fsmonitor=false", "ls-files", "-z", "-t", "--cached", "--others"
    try:
        names = git(*listing, "--", *(f":(glob,icase){name}" for name in _AT_THE_TOP))
        names += git(*listing, "--exclude-standard", "--", *nested)
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise InvalidInputError(f"{root}: git cannot list its files: {said}") from None
    tags = {root / os.fsdecode(entry[2:]): entry[:1] for entry in names.split(b"\0") if entry}
    if hidden := [file for file, tag in tags.items() if tag == b"S" and not os.path.lexists(file)]:
        raise InvalidInputError(f"{hidden[0].relative_to(root)}: it is outside this sparse checkout")
    return list(tags)


def _imports(text: str) -> Iterator[str]:
    """The paths after an `@` outside code. Most are no files, but people's names or packages."""
    for token in MarkdownIt().parse(text) if "@" in text else ():
        for part in token.children or ():
            for path in _IMPORT.findall(part.content) if part.type == "text" else ():
                if len(path.encode()) < limits.MAX_NAME_LENGTH:
                    yield path.replace("\\ ", " ").rstrip(".,;:!?)")


def _is_text(path: str) -> bool:
    """An import of code or data states no rules, and may be huge or secret."""
    return is_doc(path) or path.lower().endswith(".mdc")


def _check_size(texts: dict[str, str], path: str) -> None:
    if len(texts[path]) > limits.MAX_PROSE_LENGTH:
        raise InvalidInputError(f"{path}: it is over {limits.MAX_PROSE_LENGTH:,} characters")
    if len(texts) > limits.MAX_INSTRUCTION_FILES:
        raise InvalidInputError(f"there are more than {limits.MAX_INSTRUCTION_FILES} instruction files")
