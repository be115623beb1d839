"""Credit the edit that answers a linter's finding. It shows how this project meets that rule."""

from collections.abc import Sequence
from itertools import pairwise
from posixpath import basename

from hardwon.learn.errors.findings import Finding, read_finding
from hardwon.learn.fixes.clues import Change
from hardwon.learn.fixes.descriptions import changed_span
from hardwon.learn.steps import Step

_MAX_CHANGED_LINES = 8
"""A larger edit does more than meet the rule."""


def answer_to(finding: Finding, failure: Step, changes: Sequence[Change], retry: Step) -> tuple[Change, ...]:
    """The one small edit of the line that the linter quoted. Nothing if the line was edited again, or not at all."""
    if not finding.is_convention or not (flagged := failure.report.site):
        return ()
    edits = [
        (change, *changed_span(edit))
        for change in changes
        if (edit := change.call.edit) and basename(edit.path) == basename(finding.path)
    ]
    for number, (change, removed, added) in enumerate(edits):
        if flagged in removed:
            new = set(added) - set(removed)
            is_redone = any(new & set(before) - set(after) for _, before, after in edits[number + 1 :])
            is_small = max(len(removed), len(added)) <= _MAX_CHANGED_LINES and any(map(str.isalnum, "".join(new)))
            is_met = _quoted_lines(finding.path, retry).isdisjoint([*added, flagged])
            return (change,) if is_small and is_met and not (is_redone and len(new) < 3) else ()
    return ()


def _quoted_lines(path: str, step: Step) -> set[str]:
    """The lines of this file that the linter finds fault with."""
    pairs = pairwise(step.report.lines)
    return {" ".join(after.split()) for line, after in pairs if line.startswith(f"{path}:") and read_finding(line)}
