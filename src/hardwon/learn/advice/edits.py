"""An edit is never adapted. It serves the code that it was made to, and at most is an example for other code."""

import re
from posixpath import basename

from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.own_work import is_source
from hardwon.learn.words import terms
from hardwon.model.lessons import Symptom

# An edit is stored only as its description, which a person may have written too.
_FILE = re.compile(r"[\w./-]{1,200}\.\w{1,8}\b")
_TAKEN_OUT = re.compile(r"(?:replace|remove) `([^`]*)`")
_PUT_IN = re.compile(r"(?:with|add) `([^`]*)`")
_NAMES_SOMETHING = re.compile(r"""['"/]""")
_MISUSE = re.compile(r"has no attribute|cannot import name|\bargument")
"""What such an error names belongs to a library."""


def helps(edit: str, learned: Symptom, asked: Symptom) -> bool:
    if read_finding(learned.error):
        return asked.signature == learned.signature
    if _is_of_the_askers_files(edit, learned, asked):
        return True
    is_anyones = not _NAMES_SOMETHING.search(asked.error)  # as opposed to a file or a module of one project's
    if _is_of_source(edit) and asked.site and _TAKEN_OUT.search(edit):
        return (is_anyones or bool(_MISUSE.search(asked.error))) and _mends_the_failing_line(edit, asked)
    cause = edit.partition("` with `")[0]
    return is_anyones and bool(terms(cause) & terms(asked.error))


def is_of_other_code(edit: str, learned: Symptom, asked: Symptom) -> bool:
    """Many projects have a `train.py`, so the line that fails has to be the same too."""
    if read_finding(learned.error) or not _is_of_source(edit):
        return False  # a finding's edit is worded as an example already, and settings serve all of a project's code
    fails_elsewhere = bool(learned.site and asked.site) and learned.site != asked.site
    return fails_elsewhere or not _is_of_the_askers_files(edit, learned, asked)


def _is_of_the_askers_files(edit: str, learned: Symptom, asked: Symptom) -> bool:
    edited, then, now = set(map(basename, _edited(edit))), _files(learned), _files(asked)
    if not (edited and then and now):
        return True  # nothing speaks against it
    if _is_of_source(edit) and edited & then:
        return bool(edited & now)  # it mended the code that failed, whatever led there
    return bool((edited | then) & now)


def _mends_the_failing_line(edit: str, asked: Symptom) -> bool:
    """The line has what the edit took out or, if it only added, what the error says of the edited line."""
    old, new = (terms(" ".join(pattern.findall(edit))) for pattern in (_TAKEN_OUT, _PUT_IN))
    mistake = old - new or old & terms(asked.error)
    return bool(mistake & terms(asked.site))


def _is_of_source(edit: str) -> bool:
    return any(map(is_source, _edited(edit)))


def _edited(edit: str) -> list[str]:
    return _FILE.findall(edit.partition(": ")[0])


def _files(symptom: Symptom) -> set[str]:
    return {basename(path) for path in (*symptom.context, *_FILE.findall(symptom.command))}
