"""Make one account of several, and put it into words."""

from collections.abc import Sequence

from hardwon.model.work import STATES, Account, Work

COMMIT_DIGITS = 7
"""Git prints at least these of a hash."""


def merged(of_runs: Sequence[Account], of_commits: Sequence[Account]) -> Account:
    """The run that went furthest tells it, since a fork holds a copy of its beginning. Commits add their files."""
    told = max(of_runs or of_commits, key=lambda account: account.timestamp)
    if not of_runs or not of_commits:
        return told
    files = list(dict.fromkeys(path for account in (told, *of_commits) for path in account.files))
    hashes = {commit[:COMMIT_DIGITS]: commit for account in (told, *of_commits) for commit in account.commits}
    is_reverted = all(account.state == "reverted" for account in of_commits)
    return told.model_copy(
        update={
            "conclusion": told.conclusion or f"{of_commits[-1].request}\n\n{of_commits[-1].conclusion}".strip(),
            "state": "reverted" if is_reverted or told.state == "reverted" else "done",
            "files": files,
            "files_read": [path for path in told.files_read if path not in files],
            "commits": list(hashes.values()),
            "pull_request": next(filter(None, (one.pull_request for one in (told, *of_commits))), None),
        }
    )


def content_of(work: Work) -> str:
    facts = {
        "Asked": work.request,
        "Changed": ", ".join(work.files),
        "Check that passed": work.check,
        "Commits": ", ".join(commit[:12] for commit in work.commits),
        "Pull request": work.pull_request,
        "Concluded": work.conclusion,
    }
    opening = f"Work of {work.timestamp:%Y-%m-%d}: {STATES[work.state]}. It is an account to read, not steps to repeat."
    return "\n".join([opening, *(f"{label}: {fact}" for label, fact in facts.items() if fact)])
