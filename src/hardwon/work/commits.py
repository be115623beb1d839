"""A commit as an account of work."""

import re
from collections import defaultdict
from collections.abc import Iterable

from hardwon.learn.words import digest
from hardwon.model.commits import Commit
from hardwon.model.work import Account

_CONCLUSION_LENGTH = 4000
_WRAPPED = re.compile(r"(?<=[^\n]{49})([^\n:])\n {0,3}(?![-*#>|`\s]|\d+[.)] )")
"""A line break that only keeps a paragraph narrow, and would be read as a sentence's end."""
_MOST_REVERSALS = 20


def key_of(commit: Commit, *, with_files: bool = False) -> str:
    """It outlasts a rebase, an amendment and a cherry-pick, each of which changes the hash."""
    return "commit:" + digest(commit.timestamp.isoformat(), commit.subject, *sorted(commit.files) * with_files)


def account_of(commit: Commit) -> Account:
    body = _WRAPPED.sub(r"\1 ", commit.body.strip())
    return Account(
        request=commit.subject,
        conclusion=body if len(body) <= _CONCLUSION_LENGTH else f"{body[:_CONCLUSION_LENGTH]}…",
        timestamp=commit.timestamp,
        files=list(dict.fromkeys(commit.files)),
        commits=[commit.hash],
        pull_request=commit.pull_request,
    )


def reverted(reversals: Iterable[tuple[str, str]]) -> set[str]:
    """Of pairs of a commit and the one that it reverts. To revert a revert brings the work back."""
    undone_by = defaultdict(set)
    for undoing, undone in reversals:
        undone_by[undone].add(undoing)
    found: set[str] = set()
    for _ in range(_MOST_REVERSALS):
        found, before = {name for name, undoing in undone_by.items() if not undoing <= found}, found
        if found == before:
            break
    return found
