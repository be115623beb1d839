"""An edit is never adapted. It serves the code that it was made to, and at most is an example for other code."""

import re
from posixpath import basename

from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.own_work import is_source
from hardwon.learn.words import is_file, terms
from hardwon.model.occurrences import FileEdit, Symptom

_NAMES_SOMETHING = re.compile(r"""['"/]""")
_MISUSE = re.compile(r"has no attribute|cannot import name|\bargument")
"""What such an error names belongs to a library."""


def is_of_the_askers_code(edit: FileEdit, learned: Symptom, asked: Symptom) -> bool:
    """Many projects have a `train.py`, so the line that fails has to be the same too."""
    edited, then, now = set(map(basename, edit.paths)), _files(learned), _files(asked)
    if not any(map(is_source, edit.paths)) and not read_finding(learned.error):
        return not (then and now) or bool((edited | then) & now) or bool(terms(edit.removed) & terms(asked.error))
    if learned.site and asked.site and learned.site != asked.site:
        return False
    return not (then and now) or bool((edited if edited & then else edited | then) & now)


def mends_the_same_mistake(edit: FileEdit, asked: Symptom) -> bool:
    """The failing line has what the edit took out or, if it only added, what the error says of the edited line."""
    if read_finding(asked.error) or (_NAMES_SOMETHING.search(asked.error) and not _MISUSE.search(asked.error)):
        return False  # a linter says itself what it wants, and a file or a module is one project's
    old, new = terms(edit.removed), terms(edit.added)
    return bool((old - new or old & terms(asked.error)) & terms(asked.site))


def _files(symptom: Symptom) -> set[str]:
    return {basename(path) for path in (*symptom.context, *filter(is_file, symptom.command.split()))}
