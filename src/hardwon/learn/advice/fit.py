"""Decide whether a known fix suits an error, and give its steps for that error."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from hardwon.learn.advice.alignment import Difference, align_commands, align_errors, are_working_folders
from hardwon.learn.advice.corrections import merge
from hardwon.learn.advice.installs import adapt_install, names_a_local_module
from hardwon.learn.advice.likeness import likeness
from hardwon.learn.advice.renaming import Rename, rename_in
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.fixes.cautions import is_destructive
from hardwon.learn.fixes.intent import Kinship, kinship
from hardwon.learn.fixes.packages import read_install
from hardwon.learn.words import split_words
from hardwon.model.lessons import Action, Symptom

_MAX_SLOTS = 3
_ADAPTED_SCORE = 0.9
_UNKNOWN_VALUE = "<value>"


@dataclass(frozen=True)
class Fit:
    tier: Literal[1, 2]
    score: float
    steps: tuple[str, ...]
    adapted: bool
    installs_unverified: bool = False
    """A step installs a package that only the error names."""


def fit(asked: Symptom, learned: Symptom, actions: Sequence[Action], closeness: float | None) -> Fit | None:
    differences = align_errors(learned.error, asked.error)
    tier: Literal[1, 2]
    if asked.signature == learned.signature or _differ_in_checkout(asked, learned, differences):
        tier, score = (1, 1.0) if _one_tool(asked, learned) else (2, 0.95)
        renames = _renames([found for found in differences or [] if found.is_location], asked, learned, actions)
    elif learned.vague or asked.vague:
        return None
    elif differences and _all_explained(differences, asked, learned, actions):
        tier, score = 2, _ADAPTED_SCORE
        renames = _renames(differences, asked, learned, actions)
    elif score := likeness(asked, learned, closeness):
        tier, renames = 2, {}
    else:
        return None
    steps = _steps(asked, learned, actions, renames, is_same=score > _ADAPTED_SCORE)
    if steps is None:
        return None
    unverified = any(_newly_installs(action.text, step) for action, step in zip(actions, steps, strict=True))
    return Fit(tier, score, steps, steps != tuple(action.text for action in actions), unverified)


def _one_tool(asked: Symptom, learned: Symptom) -> bool:
    if not asked.tool or not learned.tool or asked.tool == learned.tool:
        return True
    call = read_written_call(learned.command)
    return call is not None and asked.tool in (call.program, *call.launcher)


def _differ_in_checkout(asked: Symptom, learned: Symptom, differences: list[Difference] | None) -> bool:
    return (
        bool(differences)
        and asked.command == learned.command
        and all(found.is_location and not _is_other_file(found.rename) for found in differences or [])
        and any(are_working_folders(found.rename.old, found.rename.new) for found in differences or [])
    )


def _is_other_file(rename: Rename) -> bool:
    return "." in rename.old.rpartition("/")[2] and rename.old.rpartition("/")[2] != rename.new.rpartition("/")[2]


def _all_explained(differences: list[Difference], asked: Symptom, learned: Symptom, actions: Sequence[Action]) -> bool:
    """Every word that differs is a slot of the fix, an argument of the command, or a location."""
    remedy = "\n".join(action.text for action in actions)
    operands = learned.command.partition(" ")[2]
    slots = set()
    for found in differences:
        if found.is_location:
            continue
        spellings = list(found.rename.spellings())
        is_argument = any(one.stands_in(operands) and Rename(one.new, "").stands_in(asked.command) for one in spellings)
        slot = next((one for one in spellings if one.stands_in(remedy)), None)
        if slot and (is_argument or (found.is_name and slot.keeps_shape and found.rename.keeps_shape)):
            slots.add("".join(split_words(slot.old)))
        elif not is_argument:
            return False
    return len(slots) <= _MAX_SLOTS


def _renames(
    differences: Sequence[Difference], asked: Symptom, learned: Symptom, actions: Sequence[Action]
) -> dict[str, str]:
    remedy = "\n".join([learned.command, *(action.text for action in actions)])
    renames: dict[str, str] = {}
    from_errors = [
        found.rename
        for found in differences
        if not (found.rename.old.isdigit() and found.is_location and len(found.rename.old) < 3)
    ]
    arguments = align_commands(learned.command, asked.command)
    still_named = [one for one in arguments if not Rename(one.old, "").stands_in(asked.error)]
    for rename in [*from_errors, *still_named]:
        for spelling in rename.spellings():
            is_kept = spelling.stands_in(asked.command) and spelling is not rename
            if spelling.is_safe and spelling.stands_in(remedy) and not is_kept:
                renames.setdefault(spelling.old, spelling.new)
    return renames


def _steps(
    asked: Symptom, learned: Symptom, actions: Sequence[Action], renames: Mapping[str, str], *, is_same: bool
) -> tuple[str, ...] | None:
    steps = []
    for action in actions:
        if action.kind == "edit":
            step = action.text if is_same else None
        elif action.kind == "correction":
            step = _corrected(action.text, asked, learned, renames)
        else:
            step = _command(action.text, asked, learned, renames)
        if step is None:
            return None
        steps.append(step)
    return tuple(steps)


def _corrected(text: str, asked: Symptom, learned: Symptom, renames: Mapping[str, str]) -> str | None:
    as_learned = rename_in(text, renames)
    if not asked.command or not learned.command:
        return as_learned
    merged = merge(learned.command, text, asked.command, renames)
    if merged is None:
        call, corrected = read_written_call(asked.command), read_written_call(as_learned)
        does_the_same = call and corrected and call.form == "shell" and kinship(call, corrected, "") >= Kinship.CLOSE
        merged = as_learned if does_the_same else None
    return None if merged == asked.command else merged


def _command(text: str, asked: Symptom, learned: Symptom, renames: Mapping[str, str]) -> str | None:
    call = read_written_call(text)
    install = read_install(call) if call else None
    if (
        install
        and install.by_module_name
        and install.requirements
        and names_a_local_module(asked)
        and not names_a_local_module(learned)
    ):
        return None
    renamed = rename_in(text, renames)
    if renamed == text:
        return text
    if install and install.requirements:
        return text if asked.signature == learned.signature else adapt_install(text, install, learned, asked, renames)
    if is_destructive(text) and any(new.count("/") < min(old.count("/"), 2) for old, new in renames.items()):
        return None
    return _without_old_values(text, renamed, renames)


def _without_old_values(text: str, renamed: str, renames: Mapping[str, str]) -> str:
    """The value of one variable is no value for another."""
    for variable, value in re.findall(r"""\b([A-Z][A-Z\d_]+)=('[^']*'|"[^"]*"|[^\s'"]+)""", text):
        new = rename_in(variable, renames)
        if new != variable and rename_in(value, renames) == value and value not in ("0", "1", "true", "false"):
            renamed = renamed.replace(f"{new}={value}", f"{new}={_UNKNOWN_VALUE}")
    return renamed


def _newly_installs(learned: str, step: str) -> bool:
    call = read_written_call(step) if step != learned else None
    install = read_install(call) if call else None
    return install is not None and bool(install.requirements)
