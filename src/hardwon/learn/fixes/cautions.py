"""What a user should know before following a remedy."""

import re
from collections.abc import Sequence

from hardwon.learn.fixes.actions import LEAVE_THE_SANDBOX
from hardwon.learn.fixes.hazards import calls_in, does_anywhere
from hardwon.learn.fixes.packages import package_name
from hardwon.model.fixes import Caution
from hardwon.model.occurrences import Action, Symptom
from hardwon.programs import Command, known

_TRANSIENT = re.compile(
    r"(?i)timed? ?out|temporar|try again|connection (?:reset|aborted|closed)|ECONNRESET|EAI_AGAIN|rate.?limit"
    r"|too many requests|\b(?:429|50[234])\b|unavailable|deadlock|broken pipe"
)


def is_destructive(step: str) -> bool:
    return does_anywhere(step, "destroys")


def opens_up(step: str) -> bool:
    """It changes who may read or run something, trusts it, or sends it elsewhere."""
    return does_anywhere(step, "opens_up")


def fetches_packages(step: str) -> list[str]:
    """The names of the packages and images that it installs, or fetches and runs."""
    written = (word for call in calls_in(step) for word in call.command.packages)
    return list(dict.fromkeys(filter(None, map(package_name, written))))


def looks_transient(error: str) -> bool:
    return _TRANSIENT.search(error) is not None


def cautions_of(actions: Sequence[Action], symptom: Symptom, successes: int, bypasses: Sequence[str]) -> list[Caution]:
    cautions: list[Caution] = []
    if any(is_destructive(action.text) for action in actions):
        cautions.append("destructive")
    if any(_bypasses(action, symptom.command, bypasses) for action in actions):
        cautions.append("bypass")
    if successes == 1 and looks_transient(symptom.error):
        cautions.append("transient")
    return cautions


def _bypasses(action: Action, failed: str, extra: Sequence[str]) -> bool:
    """A bypass that the failed command or the edited line had already is not the fix's doing."""
    text = action.text[:4000]
    replaced = f"# {action.edit.removed}" if action.edit else ""
    is_new = bool((found := _bypasses_in(text)) and found - _bypasses_in(failed) - _bypasses_in(replaced))
    is_the_users = any(piece in text and piece not in failed for piece in extra)
    return is_new or is_the_users or text.startswith(LEAVE_THE_SANDBOX.text)


def _bypasses_in(text: str) -> set[str]:
    """By the facts that each fits. An edit can put a flag into a script, or silence one more check."""
    words = tuple(re.findall(r"[^\s`'\",]+", text))
    commands = [Command("", words, words)] if text.startswith("#") else [call.command for call in calls_in(text)]
    commands += [wrapper for command in commands for wrapper in command.wrappers]
    forms = {form.text for command in commands for form in command.matching("does.bypasses")}
    marks = (found for pattern in known().code("bypasses") for found in pattern.finditer(text))
    return forms | {f"{mark.re.pattern} {check}" for mark in marks for check in ("", *_checks_after(mark))}


def _checks_after(mark: re.Match[str]) -> list[str]:
    listed = re.match(r":[ ]?(\w[\w,-]*)", mark.string[mark.end() :])
    return listed[1].split(",") if listed else []
