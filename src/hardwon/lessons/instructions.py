"""The rules that an instruction file holds."""

import re
from collections.abc import Iterator

from hardwon.lessons.sentences import sentences_in
from hardwon.lessons.stance import stance_of

_LONGEST = 500
_FENCED = re.compile(r"(?ms)^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|\Z)")
_COMMENT = re.compile(r"(?ms)^[ \t]*<!--.*?(?:-->|\Z)")
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,2}[.)])\s+")
_FORBIDS_LIST = re.compile(r"(?i)\W*(?:(?:what|things)(?: to)? )?(?:never|do not|don\W?ts?|avoid|not to)(?: do)?\W*")
_WRAPPED = re.compile(r"(?<=[\w,`])\n[ \t]*(?=[a-z`(])")


def rules_in(text: str) -> list[str]:
    """Each sentence or item of a list, and each such line whole, since "Use pnpm. Not npm." is one rule."""
    plain = "\n".join(text.lstrip("\ufeff").replace("**", "").splitlines())
    prose = _WRAPPED.sub(" ", _COMMENT.sub("", _FENCED.sub("", plain)))
    rules = (rule for line in _lines(prose) for rule in (line, *sentences_in(line)))
    return list(dict.fromkeys(rule for rule in rules if " " in rule and len(rule) <= _LONGEST))


def _lines(prose: str) -> Iterator[str]:
    """An item under a heading such as "Never" is no order to do it."""
    is_forbidden = False
    for line in filter(str.strip, prose.split("\n")):
        item, words = _ITEM.match(line), line.strip().lstrip("#>-*| ")
        if not item:
            is_forbidden = _FORBIDS_LIST.fullmatch(line) is not None
        elif is_forbidden and not stance_of(words).refused:
            words = f"Never {line[item.end() :][:1].lower()}{line[item.end() + 1 :].rstrip()}"
        yield words
