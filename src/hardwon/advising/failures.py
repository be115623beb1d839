"""Find what there is to say about a failure."""

import re
from typing import Any, Protocol

from hardwon.advising.advice import MARK, Advice, Ask, ends_of, marked
from hardwon.advising.checksums import checksum

_KEEPS_COMING_BACK = 2
_IN_EVERY_REPOSITORY = {"origin", "HEAD"}


class Step(Protocol):
    """A tool's call, and what came of it."""

    @property
    def tool(self) -> str: ...
    @property
    def command(self) -> str: ...
    @property
    def output(self) -> str: ...
    @property
    def failed(self) -> bool: ...
    @property
    def exit_code(self) -> int | None: ...


def on_failure(ask: Ask, step: Step, project: str | None, *, borrows: bool = True) -> list[Advice]:
    """An output that may only look like a failure gets a fix or nothing. It `borrows` from other projects."""
    error = ends_of(step.output) if step.output.strip() else f"exit status {step.exit_code or 1}"
    asked = {"error": error, "command": ends_of(step.command), "tool": step.tool}
    answer = ask("context", **asked, project=project, widen=borrows, limit=1)
    found = {match["tier"]: _of_match(match, answer[f"tier_{match['tier']}"]) for match in answer["matches"][::-1]}
    if remedies := [found[tier] for tier in (1, 2) if tier in found]:
        return remedies
    for match in ask("context", **asked)["matches"] if borrows else ():
        if _holds_anywhere(match, step):
            return [_of_match(match, _borrowed(match))]
    if not step.failed:
        return []
    # If its fix is withheld, runs do overcome it, in a way that is not worth telling.
    unsolved = [] if answer.get("is_withheld") else _unsolved(answer["seen"], step)
    return [*found.values(), *unsolved]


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
