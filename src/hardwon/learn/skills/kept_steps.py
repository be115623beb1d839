"""Choose the steps of a task that mattered."""

import re
from collections import defaultdict
from collections.abc import Sequence
from posixpath import basename

from hardwon.learn.skills.attempts import Attempt, error_of
from hardwon.learn.skills.goals import asks_in, topic_of
from hardwon.learn.skills.keys import script_of
from hardwon.learn.skills.main_step import ask_for, weight_of
from hardwon.learn.skills.own_values import relative_path, reusable_text
from hardwon.learn.skills.proof import lookups_for, proof_of
from hardwon.learn.skills.purposes import Purpose, is_forge
from hardwon.learn.words import shorten
from hardwon.model.tasks import Part, TaskStep

_MAX_STEPS = 16
_MAX_LOOKUPS = 6
_MAX_OF_ONE_KEY = 4
_PARTS: dict[Purpose, Part] = {Purpose.CHECK: "check", Purpose.SETUP: "setup", Purpose.WORK: "work"}


def kept_steps(main: Attempt, attempts: Sequence[Attempt], goal: str, root: str) -> dict[Attempt, TaskStep]:
    passed = [one for one in attempts if one.passed and not one.is_dead_end and one is not main]
    proof = [] if main.purpose is Purpose.CHECK else proof_of(main, [one for one in passed if one.number > main.number])
    rechecked = {one.key for one in proof}
    deeds = _without_repeats([one for one in passed if one.key not in rechecked and _serves(one, main, goal)], main)
    parts: dict[Attempt, tuple[Part, str]] = {main: ("main", "")}
    parts |= {one: ("remedy" if one.overcame else _PARTS[one.purpose], "") for one in deeds}
    lookups: dict[str, tuple[Attempt, list[str]]] = {}
    for deed in sorted(parts, key=lambda one: one.number):
        for one, gave in lookups_for(deed, [one for one in passed if one.number < deed.number], goal).items():
            lookups.setdefault(one.key if one.call.form == "api" else one.call.text, (one, gave))
    for one, gave in list(lookups.values())[:_MAX_LOOKUPS]:
        parts[one] = "lookup", shorten(", ".join(dict.fromkeys(gave)), 100)
    parts |= dict.fromkeys(proof, ("check", ""))
    return {one: _step(one, *parts[one], goal, root) for one in sorted(parts, key=lambda one: one.number)}


def _serves(attempt: Attempt, main: Attempt, goal: str) -> bool:
    call, is_before = attempt.call, attempt.number < main.number
    is_shipped = any(ask.intent in ("release", "deploy") for ask in asks_in(goal))
    if is_forge(call) and not attempt.overcame and not (is_before and (is_forge(main.call) or call.does("sets_up"))):
        # Most tasks end in a commit, which is part of none but a release.
        return attempt.purpose is Purpose.WORK and (is_shipped or bool(ask_for(attempt, goal)))
    if call.does("changes_folder"):
        return is_before and not attempt.step.cwd and re.fullmatch(r"cd \w\S*", call.text) is not None
    if call.edit and (attempt.overcame or (is_forge(main.call) and not is_shipped)):
        return False  # it is told as a precaution, or is just what this run had to commit
    is_needed = is_before or attempt.overcame or (call.edit and topic_of(call.edit.path) & topic_of(main.key))
    return attempt.purpose is Purpose.WORK or (attempt.purpose in _PARTS and bool(is_needed))


def _without_repeats(attempts: Sequence[Attempt], main: Attempt) -> list[Attempt]:
    """Of a step that was done again, the last time counts."""
    kept: defaultdict[str, list[Attempt]] = defaultdict(list, {main.key: [main]})
    for one in reversed(attempts):
        if len(kept[one.key]) < _MAX_OF_ONE_KEY and not any(_is_redone(one, later) for later in kept[one.key]):
            kept[one.key].append(one)
    chosen = (one for alike in kept.values() for one in alike if one is not main)
    return sorted(chosen, key=lambda one: (-weight_of(one), -one.number))[:_MAX_STEPS]


def _is_redone(attempt: Attempt, later: Attempt) -> bool:
    if attempt.call.edit or attempt.purpose is not later.purpose:  # a dry run is not the deed done twice
        return bool(attempt.call.edit) and attempt.call.writes == later.call.writes
    one, other = ({re.sub(r"\d+", "0", arg) for arg in (*it.call.args, *it.call.writes)} for it in (attempt, later))
    is_tuned = bool(script_of(attempt.call)) and any(arg.startswith("--") for arg in one & other)
    return attempt.call.form != "shell" or attempt.purpose is Purpose.CHECK or one <= other or other <= one or is_tuned


def _step(attempt: Attempt, part: Part, reason: str, goal: str, root: str) -> TaskStep:
    call, key = attempt.call, attempt.key
    if edit := call.edit:
        path = relative_path(edit.path, root)
        path = basename(path) if path.startswith(("/", "~")) and not path.startswith("/etc/") else path
        added = [line.strip() for line in edit.after.split("\n", 50)[:50] if line.strip() not in edit.before]
        change = shorten(" ⏎ ".join(added), 160)
        return TaskStep(text=f"# edit {shorten(path, 200)}", form="edit", tool="", key=key, part=part, reason=change)
    text = reusable_text(attempt, goal, root, any_tests=part == "main") if call.form == "shell" else call.text
    tool = "" if script_of(call) and not call.does("interprets") else key if call.form == "api" else call.program
    step = TaskStep(text=text, form=call.form, tool=tool, key=key, part=part, reason=reason)
    if part == "remedy" and (fix := attempt.overcame):
        return step.model_copy(update={"reason": error_of(fix), "failed_at": fix.failed_at})
    return step
