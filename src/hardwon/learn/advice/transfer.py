"""Carry one action of a fix over to the error that is asked about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from hardwon.learn.advice.corrections import merge
from hardwon.learn.advice.edits import is_of_the_askers_code
from hardwon.learn.advice.installs import adapt_install
from hardwon.learn.advice.renaming import Rename, rename_in
from hardwon.learn.calls.refilling import corrected_call, first_call
from hardwon.learn.commands.call import Call
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.fixes.descriptions import describe_changed_arguments
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.fixes.packages import Install, read_install
from hardwon.learn.fixes.quoting import with_quotes
from hardwon.model.occurrences import Action, CallForm, FileEdit, Symptom

_UNKNOWN_VALUE = "<value>"
_VARIABLE = re.compile(r"""\b([A-Z][A-Z\d_]{1,80})=('[^']*'|"[^"]*"|[^\s'"]+)""")


@dataclass(frozen=True)
class Transfer:
    action: Action
    asked: Symptom
    learned: Symptom
    renames: Mapping[str, str]
    old_names: list[Rename]
    """The names in which the errors differ."""

    @cached_property
    def call(self) -> Call | None:
        """The action's own, as it was learned."""
        return read_written_call(self.action.text) if self.action.kind in ("command", "correction") else None

    @cached_property
    def failed_then(self) -> Call | None:
        return read_written_call(self.learned.command)

    @cached_property
    def failed_now(self) -> Call | None:
        return read_written_call(self.asked.command)

    @property
    def edit(self) -> FileEdit:
        return self.action.edit or FileEdit(paths=())

    @property
    def is_of_other_code(self) -> bool:
        return self.action.edit is not None and not is_of_the_askers_code(self.action.edit, self.learned, self.asked)

    @cached_property
    def install(self) -> Install | None:
        """If the action installs packages by name."""
        install = read_install(self.call) if self.call and self.action.kind == "command" else None
        return install if install and install.requirements else None

    @cached_property
    def step(self) -> str:
        """Empty when it cannot be written for the new error."""
        text, renamed = self.action.text, rename_in(self.action.text, self.renames)
        if self.action.call:
            return self._refilled(self.action.call)
        if self.action.kind in ("edit", "instruction"):
            return text
        if self.action.kind == "correction":
            return self._correction(renamed)
        if self.install and self.old_names and renamed != text:
            return adapt_install(text, self.install, self.learned, self.asked, self.renames) or ""
        return text if self.install else self._without_old_values(text, renamed)

    def _refilled(self, form: CallForm) -> str:
        if self.action.kind == "command":
            return first_call(form, self.learned, self.asked)
        text = corrected_call(form, self.learned, self.asked)
        if text and self.action.kind == "instruction" and self.failed_now and (call := read_written_call(text)):
            return describe_changed_arguments(self.failed_now, call) or ""
        return text

    def _correction(self, as_learned: str) -> str:
        if not self.failed_then or not (call := self.failed_now):
            return "" if self.old_names and self.failed_then else as_learned
        if self.action.quotes:
            quoted = with_quotes(self.asked.command, self.action.quotes)
            return quoted if quoted != self.asked.command else ""
        merged = merge(self.learned, self.action.text, self.asked.command, self.renames)
        if merged is None and (corrected := read_written_call(as_learned)):
            does_the_same = call.form == "shell" and retry_of(call, corrected, "").verdict >= Likeness.CLOSE
            merged = as_learned if does_the_same else None
        return "" if merged is None or merged == self.asked.command else merged

    def _without_old_values(self, text: str, renamed: str) -> str:
        """The value of one variable is no value for another."""
        for variable, value in _VARIABLE.findall(text):
            new = rename_in(variable, self.renames)
            if new != variable and rename_in(value, self.renames) == value and value not in ("0", "1", "true", "false"):
                renamed = renamed.replace(f"{new}={value}", f"{new}={_UNKNOWN_VALUE}")
        return renamed
