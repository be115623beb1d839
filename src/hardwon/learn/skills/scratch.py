"""Recognise the work that belongs to one run alone: edits of source, scratch scripts, notes and experiments."""

import re
from collections import Counter
from collections.abc import Sequence
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.own_work import edits_source
from hardwon.learn.skills.keys import script_of

_SCRATCH = re.compile(
    r"(?i)(?:^|/)(?:repro|scratch|debug|(?:notes?|todo)\.(?:md|txt)|plans/)|\.(?:bak|orig|tmp|patch|diff)$"
)
_ONE_TEST = re.compile(r"\btest_\w+\.py$|[._]test\.\w+$")
_TEMPORARY = re.compile(r"(?:/private)?/tmp\b|/var/folders/|\$")
_TOP_FOLDER = re.compile(r"(?:\./)?(?!(?:src|lib|app|tests?|docs?|bin|pkg|internal|cmd)/)([a-z][\w-]{1,40})/")


class Scratch:
    def __init__(self, calls: Sequence[Call]) -> None:
        self.edits = [call for call in calls if edits_source(call)]
        whole = (call for call in self.edits if not (call.edit.before if call.edit else call.does("edits_in_place")))
        self._files = {basename(path) for call in whole if not call.text.startswith("edit ") for path in call.writes}
        paths = [path for call in self.edits for path in call.writes if basename(path) not in self._files]
        self.edited = tuple(sorted({basename(path)[:100] for path in paths}))[:8]
        folders = Counter(folder[1] for folder in map(_TOP_FOLDER.match, sorted(paths)) if folder)
        self.code_folder = max(folders, key=folders.__getitem__, default="")
        """The top folder of the changed code, unless it is one that any project has."""

    def holds(self, call: Call) -> bool:
        is_inline_code = call.form == "shell" and bool(call.body) and call.does("interprets")
        if edits_source(call) or is_inline_code or (call.edit and not call.edit.path) or _TEMPORARY.match(call.folder):
            return True
        if self.edits and (call.does("undoes") or call.does("brings_code") or _ONE_TEST.search(script_of(call))):
            return True
        if (call.edit or call.does("feeds")) and any(map(_TEMPORARY.match, call.writes)):
            return True
        touched = [*call.writes, script_of(call), *(call.operands if call.does("handles_files") else ())]
        return any(_SCRATCH.search(path) or basename(path) in self._files for path in touched)
