"""A shell reads `[id]`, `(auth)` or `?page=2` as its own syntax, and the cure is to quote every such word."""

import re
import shlex

_WORD = re.compile(r"""(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"])+""")
_PLAIN = re.compile(r"[\w@%+=:,./#^~\[\]()?*-]{2,400}")
_LEAD = re.compile(r"~/|[A-Z_]+=")
_MARKS = "[(?*^"
_READ_AT_MOST = 8000


def is_the_shells(error: str) -> bool:
    return (
        re.search(r"no matches found|bad pattern|unexpected token|parse error|unknown (?:file attribute|sort)", error)
        is not None
    )


def newly_quoted(failed: str, later: str) -> str:
    """The marks of the words that stand bare in one command, and are quoted or escaped in the other."""
    bare, words = (set(_WORD.findall(text[:_READ_AT_MOST])) for text in (failed, later))
    quoted = {re.sub(r"""['"\\]""", "", word) for word in words - bare}
    marks = {mark for word in bare & quoted - words if _PLAIN.fullmatch(word) for mark in _MARKS if mark in word}
    return "".join(sorted(marks))


def with_quotes(command: str, marks: str) -> str:
    def quote(word: re.Match[str]) -> str:
        lead = _LEAD.match(word[0])
        kept, rest = (lead[0], word[0][lead.end() :]) if lead else ("", word[0])
        is_whole = rest.count("[") == rest.count("]") and rest.count("(") == rest.count(")") and rest[:1] != "("
        is_glob = "*" in rest and "*" not in marks
        is_marked = _PLAIN.fullmatch(rest) and any(mark in rest for mark in marks)
        return kept + shlex.quote(rest) if is_marked and is_whole and not is_glob else word[0]

    first, newline, rest = command.partition("\n")
    return _WORD.sub(quote, first) + newline + rest
