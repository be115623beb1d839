"""Recognise the work that belongs to one run alone: edits of source, scratch scripts and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.effects import FILE_TOOLS
from hardwon.learn.fixes.own_work import edits_source
from hardwon.learn.skills.keys import script_of
from hardwon.learn.words import vocabulary

_SCRATCH_NAME = re.compile(r"(?i)(?:^|/)(?:repro|scratch|debug|notes?\b|todo\b)|\.(?:bak|orig|old|tmp|patch|diff)$|~$")
_TEMPORARY = re.compile(r"^/tmp/|\.(?:log|out)$")
_TOP_FOLDER = re.compile(r"""(?<![^\s'"])(?:\./)?([a-z][\w-]{1,40})/[\w/-]{1,200}\.\w""")
_ANY_PROJECTS_FOLDERS = vocabulary("src lib app tests test testing spec docs doc bin scripts pkg internal cmd")
_MAX_EDITED = 8
_TAKES_BACK = vocabulary("restore stash reset clean apply")


class Scratch:
    def __init__(self, calls: Sequence[Call]) -> None:
        written = [call for call in calls if call.writes and _writes_whole_file(call)]
        self._files = {basename(path) for call in written if _is_program(call) for path in call.writes}
        self._edits = [call for call in calls if edits_source(call)]

    @property
    def edited(self) -> tuple[str, ...]:
        """The project's own source files that were changed."""
        names = {basename(path)[:100] for call in self._edits for path in call.writes}
        return tuple(sorted(names - self._files))[:_MAX_EDITED]

    @property
    def changes_code(self) -> bool:
        return bool(self._edits)

    @property
    def code_folder(self) -> str:
        """The top folder of the changed code, unless it is one that any project has."""
        texts = (f"{' '.join(call.writes)} {call.body[:500]}" for call in self._edits)
        folders = Counter(folder for text in texts for folder in set(_TOP_FOLDER.findall(text)))
        named = [
            folder for folder in folders if folder not in _ANY_PROJECTS_FOLDERS and not _SCRATCH_NAME.match(folder)
        ]
        return min(named, key=lambda folder: (-folders[folder], folder), default="")

    def holds(self, call: Call) -> bool:
        if edits_source(call) or (call.edit and not call.edit.path):
            return True
        if call.program == "git" and _TAKES_BACK.intersection(call.operands[:1]) and self._edits:
            return True
        if call.writes and call.program in ("echo", "printf", "cat") and all(map(_TEMPORARY.search, call.writes)):
            return True
        touched = [*call.writes, script_of(call), *(call.operands if call.program in FILE_TOOLS else ())]
        if any(_SCRATCH_NAME.search(path) for path in touched):
            return True
        return any(basename(path.partition("::")[0]) in self._files for path in (*touched, *call.operands))


def _writes_whole_file(call: Call) -> bool:
    if call.form == "edit":
        return call.edit is not None and not call.edit.before and not call.text.startswith("edit ")
    return call.program in ("cat", "echo", "printf", "tee", "touch") and ">>" not in call.text.partition("\n")[0]


def _is_program(call: Call) -> bool:
    return edits_source(call) or any(path.endswith(".sh") for path in call.writes)
