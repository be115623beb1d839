"""The rules that an instruction file holds."""

import re

from hardwon.lessons.sentences import sentences_in

_LONGEST = 500
_FENCED = re.compile(r"(?ms)^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|\Z)")
_WRAPPED = re.compile(r"(?<=[\w,`])\n[ \t]*(?=[a-z`(])")


def rules_in(text: str) -> list[str]:
    """Each sentence or item of a list, and each such line whole, since "Use pnpm. Not npm." is one rule."""
    prose = _WRAPPED.sub(" ", _FENCED.sub("", text.lstrip("\ufeff").replace("\r\n", "\n").replace("**", "")))
    lines = [line.strip().lstrip("#>-*| ") for line in prose.split("\n")]
    rules = (rule for line in lines for rule in (line, *sentences_in(line)))
    return list(dict.fromkeys(rule for rule in rules if " " in rule and len(rule) <= _LONGEST))
