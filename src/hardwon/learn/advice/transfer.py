"""Carry a fix's actions over to the error that is asked about, or refuse to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz import fuzz

from hardwon.learn.advice import edits
from hardwon.learn.advice.corrections import merge
from hardwon.learn.advice.installs import adapt_install, may_be_local, names_a_local_module
from hardwon.learn.advice.relocations import moves_a_stranger
from hardwon.learn.advice.renaming import Rename, rename_in, stands_in
from hardwon.learn.commands.call import Call
from hardwon.learn.commands.effects import FILE_TOOLS
from hardwon.learn.commands.families import cannot_launch
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.fixes.cautions import is_destructive
from hardwon.learn.fixes.differences import difference
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.fixes.packages import missing_module, read_install
from hardwon.learn.words import is_file, split_words
from hardwon.model.lessons import Action, Symptom

_UNKNOWN_VALUE = "<value>"
_MAX_ADAPTED_CODE_LINES = 5
_ALIKE_SITES = 60
_VARIABLE = re.compile(r"""\b([A-Z][A-Z\d_]{1,80})=('[^']*'|"[^"]*"|[^\s'"]+)""")
_THIS_FOLDER = re.compile(r"""PYTHONPATH="?(?:\$PYTHONPATH:)?(?:\.|\$PWD|\$\(pwd\))(?::\$PYTHONPATH)?"?(?!\S)""")
_REMOTE_URL = re.compile(r"(https?://(?!localhost|127\.)([^/\s]+)\S*)")


@dataclass(frozen=True)
class Transfer:
    asked: Symptom
    learned: Symptom
    renames: Mapping[str, str]
    old_names: list[Rename]
    """The names in which the errors differ."""
    is_same_error: bool

    def step(self, action: Action) -> str | None:
        if action.kind == "edit":
            return action.text if self.is_same_error and edits.helps(action.text, self.learned, self.asked) else None
        step = self._correction(action.text) if action.kind == "correction" else self._command(action.text)
        return None if step is None or self._keeps_an_old_name(step) else step

    def _correction(self, text: str) -> str | None:
        if any(_is_dropped(name, self.learned.command, text) for name in self.old_names):
            return None  # the fix put something else in that name's place, which says nothing about a new name
        failed, call = read_written_call(self.learned.command), read_written_call(self.asked.command)
        as_learned = rename_in(text, self.renames)
        if not failed or not call:
            return None if self.old_names and failed else as_learned
        if self.old_names and rename_in(failed.program, self.renames) != call.program and not is_file(call.program):
            return None
        if self.old_names and not self._suits_the_new_names(failed, read_written_call(text), call):
            return None
        if _adds_a_folder_in_vain(failed, text, call):
            return None
        merged = merge(self.learned, text, self.asked.command, self.renames)
        if merged is None and (corrected := read_written_call(as_learned)):
            does_the_same = call.form == "shell" and retry_of(call, corrected, "").verdict >= Likeness.CLOSE
            merged = as_learned if does_the_same else None
        return None if merged == self.asked.command else merged

    def _suits_the_new_names(self, failed: Call, corrected: Call | None, asked: Call) -> bool:
        if corrected is None:
            return True
        added = " ".join(difference(failed, corrected).added)
        if failed.program != asked.program and cannot_launch(added, asked.program):
            return False
        # Another search path or folder finds only a module that the project has.
        module = missing_module(self.learned.error)
        if module and names_a_local_module(self.learned) and "PATH=" in added and not may_be_local(self.asked):
            return False
        return not any(moves_a_stranger(name, failed, corrected, asked) for name in self.old_names)

    def _command(self, text: str) -> str | None:
        call = read_written_call(text)
        install = read_install(call) if call else None
        renamed = rename_in(text, self.renames)
        if install and install.requirements:
            if install.by_module_name and names_a_local_module(self.asked) and not names_a_local_module(self.learned):
                return None
            if self.is_same_error or renamed == text:
                return text
            return adapt_install(text, install, self.learned, self.asked, self.renames)
        if call and self.old_names and not self._takes_new_names(text, call):
            return None
        if any(url not in text and host not in self.asked.command for url, host in _REMOTE_URL.findall(renamed)):
            return None  # nothing says that another file is at that address
        if is_destructive(text) and any(new.count("/") < min(old.count("/"), 2) for old, new in self.renames.items()):
            return None
        return self._without_old_values(text, renamed)

    def _takes_new_names(self, text: str, call: Call) -> bool:
        return self._suits_the_site(call) and not (self._confuses_names(text) or self._makes_what_nothing_uses(call))

    def _confuses_names(self, text: str) -> bool:
        """Two names of the step would become one."""
        used = [(old.lower(), new) for old, new in self.renames.items() if stands_in(old, text)]
        return any(
            new == other_new and not set(split_words(old)) & set(split_words(other))
            for (old, new), (other, other_new) in combinations(used, 2)
        )

    def _makes_what_nothing_uses(self, call: Call) -> bool:
        """It made a file for the learned command's sake, and the new command has no such argument."""
        made = call.operands[-1] if call.program in ("ln", "cp", "mv") and call.operands else ""
        if not made or not stands_in(made, self.learned.command) or stands_in(made, self.learned.error):
            return False
        return not stands_in(rename_in(made, self.renames), self.asked.command)

    def _suits_the_site(self, call: Call) -> bool:
        """A missing file means one thing to code that writes it, and another to code that reads it."""
        if call.program == "python" and call.body.count("\n") >= _MAX_ADAPTED_CODE_LINES:
            return False
        script = next(filter(is_file, call.operands[:1]), None)
        if script and call.program == "python" and script in self.learned.command.split():
            return rename_in(script, self.renames) in self.asked.command  # it ran the failed script in another mode
        if not self.learned.site or not (call.program in FILE_TOOLS or call.body):
            return True
        return fuzz.ratio(rename_in(self.learned.site, self.renames), self.asked.site) >= _ALIKE_SITES

    def _keeps_an_old_name(self, step: str) -> bool:
        """A step that still names a folder of the old error's would act on the wrong thing."""
        return any(
            stands_in(part, step) and not stands_in(part, f"{self.asked.error} {self.asked.command}")
            for name in self.old_names
            for part in name.old.split("/")
            if "/" in name.old and len(part) > 2 and not name.old.startswith("/")
        )

    def _without_old_values(self, text: str, renamed: str) -> str:
        """The value of one variable is no value for another."""
        for variable, value in _VARIABLE.findall(text):
            new = rename_in(variable, self.renames)
            if new != variable and rename_in(value, self.renames) == value and value not in ("0", "1", "true", "false"):
                renamed = renamed.replace(f"{new}={value}", f"{new}={_UNKNOWN_VALUE}")
        return renamed


def _adds_a_folder_in_vain(failed: Call, correction: str, asked: Call) -> bool:
    """It puts the working folder on Python's path, which has it already when the script is there."""
    adds_it = _THIS_FOLDER.search(correction) is not None and not _THIS_FOLDER.search(failed.text)
    return adds_it and _runs_a_script_from_here(asked) and not _runs_a_script_from_here(failed)


def _runs_a_script_from_here(call: Call) -> bool:
    script = next(iter(call.args), "").removeprefix("./")
    return call.program == "python" and script.endswith(".py") and "/" not in script


def _is_dropped(name: Rename, failed: str, corrected: str) -> bool:
    spellings = [one.old for one in name.spellings()]
    is_version = name.old[:1].isdigit()
    was_given = any(stands_in(old, failed) for old in spellings)
    return was_given and not is_version and not any(stands_in(old, corrected) for old in spellings)
