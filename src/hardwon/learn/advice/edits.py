"""An edit is never adapted. It serves the code that it was made to, and at most is an example for other code."""

import re
from posixpath import basename

from hardwon.learn.errors.findings import read_finding
from hardwon.learn.words import terms
from hardwon.model.lessons import Symptom

_FILE = re.compile(r"[\w.-]{1,100}\.\w{1,8}\b")
_TAKEN_OUT = re.compile(r"(?:replace|remove) `([^`]*)`")
_PUT_IN = re.compile(r"(?:with|add) `([^`]*)`")
_NAMES_SOMETHING = re.compile(r"""['"/]""")


def helps(edit: str, learned: Symptom, asked: Symptom) -> bool:
    if read_finding(learned.error):
        return asked.signature == learned.signature
    return _is_of_the_askers_files(edit, learned, asked) or _shows_the_mistake(edit, asked)


def is_of_other_code(edit: str, learned: Symptom, asked: Symptom) -> bool:
    """Many projects have a `train.py`, so the line that fails has to be the same too."""
    if read_finding(learned.error) or not _edited(edit):
        return False  # its wording is general already
    fails_elsewhere = bool(learned.site and asked.site) and learned.site != asked.site
    return fails_elsewhere or not _is_of_the_askers_files(edit, learned, asked)


def _is_of_the_askers_files(edit: str, learned: Symptom, asked: Symptom) -> bool:
    """An edit of the failing code needs that very file. One of a file in the background needs the same project."""
    edited, then, now = _edited(edit), _files(learned), _files(asked)
    if not (edited and then and now):
        return True  # nothing speaks against it
    return not now.isdisjoint(edited if edited & then else edited | then)


def _shows_the_mistake(edit: str, asked: Symptom) -> bool:
    """It takes out something that the failing line has, and the error names nothing of one project's."""
    old, new = (" ".join(pattern.findall(edit)) for pattern in (_TAKEN_OUT, _PUT_IN))
    if terms(asked.site) and asked.site in old:
        return True
    if _NAMES_SOMETHING.search(asked.error):
        return False
    if not old:
        return bool(terms(edit) & terms(asked.error))
    return bool((terms(old) - terms(new)) & terms(asked.site or asked.error))


def _edited(edit: str) -> set[str]:
    return set(_FILE.findall(edit.partition(": ")[0]))


def _files(symptom: Symptom) -> set[str]:
    return {basename(path) for path in (*symptom.context, *_FILE.findall(symptom.command))}
