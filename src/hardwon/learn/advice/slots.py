"""Work out which names of a learned error stand for which names of a new one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename

from hardwon.learn.advice.alignment import (
    Difference,
    align_commands,
    align_errors,
    are_working_folders,
    renames_in_asides,
)
from hardwon.learn.advice.renaming import Rename, stands_in
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.errors.masks import says_little
from hardwon.learn.words import is_file, split_words
from hardwon.model.occurrences import Action, Symptom

_MAX_SLOTS = 3
_FLAG = re.compile(r"(?<!\S)--[\w-]+")


@dataclass(frozen=True)
class Comparison:
    asked: Symptom
    learned: Symptom
    actions: Sequence[Action]
    closeness: float | None

    @cached_property
    def differences(self) -> list[Difference]:
        """Empty too when the two errors are not worded alike."""
        return align_errors(self.learned.error, self.asked.error) or []

    @cached_property
    def remedy(self) -> str:
        return "\n".join(action.text for action in self.actions)

    @property
    def is_same_error(self) -> bool:
        if self.asked.signature == self.learned.signature:
            return True
        renames = [found.rename for found in self.differences]
        return (
            self.asked.command == self.learned.command
            and all(found.is_location for found in self.differences)
            and any(are_working_folders(rename.old, rename.new) for rename in renames)
            and not any(is_file(rename.old) and rename.changes_file_name for rename in renames)
        )

    @property
    def differs_in_names_alone(self) -> bool:
        """Every word that differs is a slot of the fix, an argument of the command, or a location."""
        if not self.differences:
            return False
        wording = self.learned.error
        slots = set()
        slot_of = {found: self._slot(found) for found in self.differences}
        filled = list(filter(None, slot_of.values()))
        for found in self.differences:
            wording = wording.replace(found.rename.old, "")
            if found.is_location:
                continue
            if not found.rename.is_safe and not self._is_argument(found.rename):
                return False
            if slot := slot_of[found]:
                slots.add("".join(split_words(slot.old)))
            elif not self._is_argument(found.rename) and not any(map(found.rename.follows_from, filled)):
                return False
        return len(slots) <= _MAX_SLOTS and (bool(slots) or not says_little(wording.split("\n")))

    def renames(self, *, in_names: bool) -> dict[str, str]:
        """What to swap in the steps: locations and arguments, and with `in_names` the error's names too."""
        of_errors = [
            found.rename
            for found in self.differences
            if (not re.fullmatch(r"\d\d?", found.rename.old) if found.is_location else in_names)
        ]
        failed = read_written_call(self.learned.command)
        doing = (*failed.launcher, *failed.verb) if failed else ()  # another program or verb is no other name
        of_commands = [
            rename
            for rename in align_commands(self.learned.command, self.asked.command)
            if not stands_in(rename.old, self.asked.error) and (rename.old not in doing or is_file(rename.old))
        ]
        of_asides = [
            rename
            for rename in renames_in_asides(self.learned.asides, self.asked.asides)
            if not stands_in(rename.old, "\n".join([self.asked.error, self.asked.command, *self.asked.asides]))
            and (len(rename.old) > 2 or f"={rename.old}" in self.remedy)
        ]
        renames: dict[str, str] = {}
        used = f"{self.learned.command}\n{self.remedy}"
        for rename in [*of_errors, *of_commands, *of_asides]:
            for spelling in rename.spellings():
                is_kept = spelling != rename and stands_in(spelling.old, self.asked.command)
                if spelling.is_safe and not is_kept and stands_in(spelling.old, used):
                    renames.setdefault(spelling.old, spelling.new)
        return renames

    @property
    def old_names(self) -> list[Rename]:
        return [found.rename for found in self.differences if not found.is_location]

    @property
    def uses_old_names(self) -> bool:
        return any(stands_in(one.old, self.remedy) for name in self.old_names for one in name.spellings())

    def _slot(self, found: Difference) -> Rename | None:
        """The spelling in which the name stands in the fix. Output is untrusted, so a new name must look like it."""
        slot = next((one for one in found.rename.spellings() if stands_in(one.old, self.remedy)), None)
        is_trusted = self._is_argument(found.rename)
        if slot and (is_trusted or (found.is_name and slot.keeps_shape and found.rename.keeps_shape)):
            return slot
        return None

    def _is_argument(self, rename: Rename) -> bool:
        """The new name comes from the asker's own command, as the old one did."""
        if rename.new.startswith("-"):
            return False
        old, new = (basename(name.rstrip("/")) for name in (rename.old, rename.new))
        then, now = (_FLAG.sub("", symptom.command) for symptom in (self.learned, self.asked))
        is_given = stands_in(old, then) and stands_in(new, now)
        return is_given or not self._arguments.isdisjoint(rename.spellings())

    @cached_property
    def _arguments(self) -> set[Rename]:
        renames = align_commands(self.learned.command, self.asked.command)
        return {spelling for rename in renames for spelling in rename.spellings()}
