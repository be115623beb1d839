"""Write credited calls down as the actions of a remedy, and give equal remedies equal keys."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hardwon.learn.calls.origins import Origin, Scene, origins_of_changes, origins_of_values
from hardwon.learn.calls.values import Path, arguments_in, leaves, name_of, value_at
from hardwon.learn.commands.call import Call, Edit
from hardwon.learn.commands.tools import read_calls, read_written_call
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.errors.masks import mask
from hardwon.learn.fixes.descriptions import (
    changed_span,
    describe_changed_arguments,
    describe_edit,
    describe_example,
    describe_redone_edit,
)
from hardwon.learn.fixes.differences import SYNONYMS, difference
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.fixes.own_work import edits_source
from hardwon.learn.fixes.packages import missing_module, only_requirement, package_key, read_install
from hardwon.learn.fixes.quoting import newly_quoted, quoted_for_the_shell, with_quotes
from hardwon.learn.steps import Step
from hardwon.learn.words import digest, mentions
from hardwon.model.occurrences import Action, CallForm, FileEdit, Symptom

_MAX_VERBATIM_LINES = 25
_MAX_TEXT_LENGTH = 4000
_MAX_ARGUMENT_LENGTH = 200
_MAX_EDIT_LENGTH = 1000
_INESSENTIAL = re.compile(r"-[qvy]+|--(?:quiet|silent|verbose|yes|no-cache-dir|no-install-recommends|no-audit|no-fund)")
_INESSENTIAL_OF = {"mkdir": "-p", "rm": "-f"}
_SYSTEM_FILE = re.compile(r"^/(?:etc|usr|opt|var)/|^/(?:root|home/[^/]+)/\.")
_FOLDER_IN_VARIABLE = re.compile(r"(?<=[=:])(?:/[\w.-]+)+")

LEAVE_THE_SANDBOX = Action(
    kind="instruction", text="# ask to run it outside the sandbox", key=digest("outside the sandbox")
)


@dataclass(frozen=True)
class ActionWriter:
    """Writes actions for one failure, relative to the folder in which it happened."""

    failed: Call
    error: str
    root: str
    """That folder's absolute path, or empty when it is not known."""
    steps: Sequence[Step]
    index: int
    """The failure's, among the run's steps."""

    def origins(self, retry: Call) -> list[Origin]:
        """Of what it changed, if both are calls of a tool that is no shell."""
        return origins_of_changes(self._scene(retry), retry) if self.failed.form == retry.form == "api" else []

    def change(self, call: Call) -> Action:
        if call.form == "api" and len(call.text) <= _MAX_TEXT_LENGTH and (values := arguments_in(call.text)):
            form = CallForm(text=call.text, arguments=origins_of_values(self._scene(call), call))
            key = _call_key(form, [path for path, _ in leaves(values)]) if form.arguments else command_key(call.text)
            return Action(kind="command", text=call.text, key=key, call=form)
        if call.edit and (call.form == "edit" or call.edit.before or call.text.count("\n") > _MAX_VERBATIM_LINES):
            return self._edit(call.edit)
        if call.form == "code":
            call = replace(call, text=f"python - <<'EOF'\n{call.body}\nEOF")
        if len(call.text) > _MAX_TEXT_LENGTH:
            return self._edit(Edit(next(iter(call.writes), ""), "", call.body or call.text))
        text = self._portable(replace(call, text=self._essential(call)))
        if edits_source(call):
            return Action(kind="edit", edit=FileEdit(paths=call.writes), text=text, key=command_key(text))
        return Action(kind="command", text=text, key=command_key(text))

    def correction(self, call: Call) -> Action | None:
        action, arguments = self._correction(call), tuple(one.argument for one in self.origins(call))
        if not action or not arguments:
            return action
        form = CallForm(text=call.text, arguments=arguments)
        is_plain = all(one.kind in ("setting", "own") for one in arguments)
        key = action.key if is_plain else _call_key(form, [one.path for one in arguments])
        return action.model_copy(update={"call": form, "key": key})

    def _scene(self, later: Call) -> Scene:
        return Scene.of(self.steps, self.index, self.failed, self.error, later)

    def _correction(self, call: Call) -> Action | None:
        if call.form == "edit":
            told = describe_redone_edit(self.failed, call, self.error)
            return Action(kind="instruction", text=told, key=digest(told.partition(":")[0])) if told else None
        if marks := quoted_for_the_shell(self.error, self.failed.text, call.text):
            text = with_quotes(self.failed.line, marks)[:_MAX_TEXT_LENGTH]
            return Action(kind="correction", quotes=marks, text=text, key=digest("quotes"))
        if call.form == "api" and any(len(value) > _MAX_ARGUMENT_LENGTH for value in call.args):
            # It carries a text of that one task, which nobody should send again.
            told = describe_changed_arguments(self.failed, call)
            return Action(kind="instruction", text=told, key=digest(told)) if told else None
        if call.body != self.failed.body and (call.form == "code" or call.text.count("\n") > 2):
            return self._edit(Edit("", self.failed.body, call.body))
        only_leaves_files_out = call.does("handles_files") and not difference(self.failed, call).added
        if only_leaves_files_out or self._portable(call) == self.failed.line or len(call.text) > _MAX_TEXT_LENGTH:
            return None
        return Action(kind="correction", text=self._portable(call), key=correction_key(self.failed, call))

    def _edit(self, edit: Edit) -> Action:
        path = self._relative(edit.path)
        if path.startswith(("/", "$")) and not _SYSTEM_FILE.search(path):
            path = posixpath.basename(path)
        edit = replace(edit, path=path)
        removed, added = ("\n".join(lines)[:_MAX_EDIT_LENGTH] for lines in changed_span(edit))
        is_example = read_finding(self.error) is not None
        return Action(
            kind="edit",
            edit=FileEdit(paths=(path,) if path else (), removed=removed, added=added),
            text=describe_example(edit) if is_example else describe_edit(edit, self.error),
            key=digest("" if is_example else posixpath.basename(path), removed, added),
        )

    def _essential(self, call: Call) -> str:
        """Of several packages installed at once, the missing one is the fix."""
        install, module = read_install(call), missing_module(self.error)
        if install and module and (package := package_key(module.partition(".")[0])) in install.requirements:
            return only_requirement(call.text, install, package)
        return call.text

    def _portable(self, call: Call) -> str:
        if call.folder.startswith("/") and call.folder != self.root:
            folder = posixpath.relpath(call.folder, self.root) if self.root else call.folder
            return f"cd {shlex.quote(folder)} && {call.text}"
        return self._relative(call.line)

    def _relative(self, text: str) -> str:
        if len(self.root) < 2:
            return text
        text = re.sub(rf"(^|&& |; ){re.escape(self.root)}/(?=[\w.-]+(?!\S))", r"\1./", text)
        if not text.startswith("ln "):
            text = re.sub(rf"""(?<![^\s'"]){re.escape(self.root)}/(?=[\w.])""", "", text)
        # In single quotes $PWD means nothing, and a path in the error is swapped when it is asked about.
        if "'" in text or mentions(self.error, f"'{self.root}'"):
            return text
        text = re.sub(rf"(?<![\w/.]){re.escape(self.root)}(?![\w.-])", "$PWD", text)
        return _FOLDER_IN_VARIABLE.sub(lambda folder: self._from_here(folder[0]), text)

    def _from_here(self, folder: str) -> str:
        is_above = self.root.startswith(folder + "/") and folder.count("/") > 1
        return f"$PWD/{posixpath.relpath(folder, self.root)}" if is_above else folder


def _call_key(form: CallForm, paths: Sequence[Path]) -> str:
    """Equal for calls that differ only in their requests' data."""
    values = arguments_in(form.text)
    kinds = {one.path: f"{one.kind} {one.source}" for one in form.arguments if one.kind != "setting"}
    parts = {f"{name_of(path)}={kinds.get(path) or value_at(values, path)}" for path in paths}
    return digest(form.text.partition(" ")[0], *sorted(parts))


def remedy_of(actions: Iterable[Action]) -> str:
    return digest(*sorted({action.key for action in actions}))


def written_actions(steps: Sequence[str], symptom: Symptom) -> tuple[Action, ...]:
    """The steps that a person wrote, with the keys that a run doing the same would give them."""
    failed = read_written_call(symptom.command)
    actions = []
    for step in steps:
        call = read_written_call(step)
        if failed and call and Likeness.NONE < retry_of(failed, call, symptom.error).verdict < Likeness.SAME:
            actions.append(Action(kind="correction", text=step, key=correction_key(failed, call)))
        else:
            is_edit = step.startswith("#") or (call is not None and edits_source(call))
            actions.append(Action(kind="edit" if is_edit else "command", text=step, key=command_key(step)))
    return tuple(actions)


def written_remedy(steps: Sequence[str], symptom: Symptom) -> str:
    return remedy_of(written_actions(steps, symptom))


def command_key(text: str) -> str:
    """Equal for `pip install -q A_b` and `python -m pip install a-b`."""
    words: list[str] = []
    for call in read_calls(text, None).calls:
        args = [
            arg for arg in call.args if not _INESSENTIAL.fullmatch(arg) and arg != _INESSENTIAL_OF.get(call.program)
        ]
        if read_install(call):
            args = sorted(arg.lower().replace("_", "-") if arg[:1] != "-" else arg for arg in args)
        variables = [word for word in call.launcher if "=" in word]
        words += [call.folder, *variables, call.program, *args, *call.writes, call.body]
    return digest(*map(_comparable, words or [text]))


def correction_key(failed: Call, corrected: Call) -> str:
    """The change, whatever command it was made to."""
    if newly_quoted(failed.text, corrected.text) and not difference(failed, corrected).size:
        return digest("quotes")
    change = difference(failed, corrected)
    added = [part for word in change.added for part in (word.split("=", 1) if word.startswith("-") else [word])]
    words = added or [f"without {word}" for word in change.removed] or [corrected.text]
    return digest("correction", *sorted(map(_comparable, words)))


def _comparable(word: str) -> str:
    word = SYNONYMS.get(word, word).removeprefix("./")
    return mask(word) if word.startswith("/") and len(word) < 500 else word
