"""Find what there is to say about a failure or a task."""

import os
import re
from typing import Any, NamedTuple

from hardwon.hooks.asking import Asker
from hardwon.hooks.events import Step
from hardwon.hooks.places import checksum
from hardwon.hooks.spool import ends_of

MARK = "[hardwon]"
"""The learner skips a line with it, and the indented lines below."""

_QUESTION_LENGTH = 200_000
_BRIEF_TOKENS = 2000
_STANDING_TOKENS = 6000
"""Of the whole reply, which holds each lesson three times. What is shown has a bound of its own."""
_CHECK_SECONDS = 0.5
"""For git to say what became of the files."""
_KEEPS_COMING_BACK = 2
_SECTIONS = {
    "corrections": "Correction",
    "patterns": "Pattern",
    "learnings": "Learning",
    "procedures": "Procedure",
    "fixes": "Fix",
    "decisions": "Decision",
}
_IN_EVERY_REPOSITORY = {"origin", "HEAD"}


class Advice(NamedTuple):
    kind: str
    text: str
    marks: tuple[str, ...]
    """Advice that shares one of these says the same."""
    memory: str | None = None
    steps: tuple[str, ...] = ()
    failures: int = 0
    is_rule: bool = False
    """A person stands behind it, so it is to be followed and not weighed."""


def on_failure(step: Step, project: str, cwd: str = ".") -> list[Advice]:
    """An output that may only look like a failure gets a fix or nothing."""
    asker = Asker()
    error = ends_of(step.output, _QUESTION_LENGTH) if step.output.strip() else f"exit status {step.exit_code or 1}"
    asked = {"error": error, "command": ends_of(step.command, _QUESTION_LENGTH), "tool": step.tool}
    answer = asker.ask("context", **asked, project=project, widen=True, limit=1)
    found = {match["tier"]: _of_match(match, answer[f"tier_{match['tier']}"]) for match in answer["matches"][::-1]}
    if remedies := [found[tier] for tier in (1, 2) if tier in found]:
        return [fresh for one in remedies if (fresh := _as_it_holds(one, step, cwd))]
    for match in asker.ask("context", **asked)["matches"]:
        if _holds_anywhere(match, step):
            return [_of_match(match, _borrowed(match))]
    if not step.failed:
        return []
    # If its fix is withheld, runs do overcome it, in a way that is not worth telling.
    unsolved = [] if answer.get("is_withheld") else _unsolved(answer["seen"], step)
    return [*found.values(), *unsolved]


def on_task(
    task: str | None, project: str, cwd: str, run_id: str | None = None, *, is_first: bool = False
) -> list[Advice]:
    """Without a task, the project's standing advice. What an instruction file holds is not said again."""
    from hardwon.hooks import surroundings

    task = task and ends_of(task, _QUESTION_LENGTH)
    brief = Asker().ask(
        "brief", task=task, project=project, max_tokens=_BRIEF_TOKENS if task else _STANDING_TOKENS, run_id=run_id
    )
    brief = surroundings.volunteered(brief, is_first_prompt=is_first)
    if not any(brief[section] for section in (*_SECTIONS, *surroundings.PARTS)):
        return []
    from hardwon.checkouts.folders import root_of
    from hardwon.checkouts.freshness import freshened
    from hardwon.hooks.written import Written

    if root := root_of(cwd):
        brief = freshened(brief, root, seconds=_CHECK_SECONDS)
    written = Written(cwd)
    entries = [
        (label, one)
        for section, label in _SECTIONS.items()
        for one in brief[section]
        if not written.holds(section, one["title"], one["content"])
    ]
    entries.sort(key=lambda entry: (not entry[1].get("recurs"), entry[0] != "Correction"))
    return [*(_of_entry(label, one) for label, one in entries), *surroundings.in_brief(brief)]


def _as_it_holds(remedy: Advice, step: Step, cwd: str) -> Advice | None:
    """Steps name their files from where they ran, so they are only checked at the checkout's top."""
    from hardwon.checkouts.folders import root_of
    from hardwon.checkouts.freshness import fresh_fix

    if not (root := root_of(cwd)) or str(root) != os.path.realpath(cwd):
        return remedy
    steps = "\n".join(one for one in remedy.steps if not one.startswith("#"))
    text = fresh_fix(remedy.text, steps, f"{step.command}\n{step.output}", root, _CHECK_SECONDS)
    return remedy._replace(text=text) if text else None


def _of_entry(label: str, entry: dict[str, Any]) -> Advice:
    id, title, content = entry["id"], entry["title"], entry["content"]
    if label == "Correction" and content.startswith(title.removesuffix("…")):  # the title is its first words
        title, content = content, ""
    if warning := entry.get("warning"):
        content = f"{content}\n({warning})".lstrip()
    is_rule = label == "Correction"  # it needs no id, and so many more fit
    return Advice("brief", marked(title if is_rule else f"{label} {id}: {title}", content), (id,), id, is_rule=is_rule)


def _of_match(match: dict[str, Any], text: str) -> Advice:
    kind = "fix" if match["entity_type"] == "fix" else "docs" if match["tier"] == 3 else "advice"
    steps = tuple(match["steps"])
    # A fix is fitted to its failure, so a brief that named it has not said the same.
    mark = checksum(*steps) if kind == "fix" else match["id"]
    return Advice(kind, text, (mark,), match["id"], steps, match["failures"])


def _holds_anywhere(match: dict[str, Any], step: Step) -> bool:
    """Another project's fix is safe here if it runs the same program, and names only what this failure names."""
    if match["entity_type"] != "fix" or match["cautions"] or len(match["steps"]) != 1:
        return False
    if match["successes"] <= match["failures"] or not re.fullmatch(r"\w[\w .,:=/@+-]*", match["steps"][0]):
        return False
    program, *words = match["steps"][0].split()
    here = {word.strip("'\"`.,:") for word in f"{step.command} {step.output}".split()} | _IN_EVERY_REPOSITORY
    names = {word for word in words if not re.fullmatch(r"-[a-zA-Z]|--[a-z-]+", word)}
    return program in step.command.split() and names <= here


def _borrowed(match: dict[str, Any]) -> str:
    record = f"{match['successes']} of {match['successes'] + match['failures']} times"
    untried = "Adapted to your error and command; untried" if match["adapted"] else "Untried"
    return marked(
        f"In project {match['project']}, an error like this was fixed {record} by:",
        f"  {match['steps'][0]}\n{untried} in this project; id {match['id']}",
    )


def _unsolved(seen: dict[str, int], step: Step) -> list[Advice]:
    if seen["runs"] < _KEEPS_COMING_BACK:
        return []
    retries = f" It passed on a plain retry in {seen['passed_on_retry']} of them." if seen["passed_on_retry"] else ""
    text = f"{MARK} This error keeps coming back: {seen['runs']} runs have met it, and no fix is known.{retries}"
    # Its output may differ in times and names, and its count may grow.
    wording = "".join(filter(str.isalpha, step.output[-2000:]))
    return [Advice("unsolved", text, (checksum(wording), checksum(text, *step.command.split()[:1])))]


def marked(heading: str, body: str) -> str:
    """Stored text is indented on every line, so none of it can pose as a heading."""
    return f"{MARK} " + "\n  ".join(f"{heading}\n{body}".splitlines())
