"""The words that say what a request is about."""

import re

from hardwon.words import stem, vocabulary

EVERYDAY = frozenset(
    map(
        stem,
        vocabulary("""
            commit push pull draft branch parent request pr prs open raise create make rebase merge conflict main master
            origin local message description review reviewer comment feedback respond address resolve together agent
            test lint linter format build ci github action job failing failure fix fixed debug investigate double check
            again once more then now just also let lets please thanks okay great good cool nice change changed them
            those these both everything anything something first last too well what why how should would could explain
            summary summarize write update done look take like think need want sure right got revert undo
            back keep work quickly valid unit integration ticket linear jira bugbot copilot
            mise npm pnpm yarn bun cargo gradle mvn
        """),
    )
)
"""Those of the round that every change makes. What they refer to is another thing each day."""
_POINTERS = re.compile(r"https?://\S+|\A/[\w:-]+|\b[A-Za-z]{2,10}-\d+\b")
_LINE = re.compile(r"(?i)\blines? \d")
_FILE = re.compile(r"\w\.[a-z]{1,6}\b")
_NAME = re.compile(r"\b(?=\w{8,120}\b)\w*?(?:[a-z][A-Z]|[a-z\d]_[a-z])\w*")


def names_in(text: str) -> set[str]:
    """Those of tests, functions and files that are made of several words, in lower case."""
    return set(map(str.lower, _NAME.findall(without_pointers(text))))


def without_pointers(request: str) -> str:
    """A link, a ticket's number and a slash command say where the subject is, and not what.

    A line's number with no file is in whatever the person has open, so all but the names in that request is a pointer.
    """
    text = _POINTERS.sub(" ", request)
    return " ".join(_NAME.findall(text)) if _LINE.search(text) and not _FILE.search(text) else text
