"""A shell reads `[id]`, `(auth)` or `?page=2` as its own syntax, and the cure is to quote every such word."""

import re
import shlex

from hardwon.learn.words import SHELL_WORD

_PLAIN = re.compile(r"[\w@%+=:,./#^~\[\]()?*-]{2,400}")
_LEAD = re.compile(r"~/|[A-Z_]+=")
_SHELLS_ERROR = re.compile(r"no matches found|bad pattern|unexpected token|parse error|unknown (?:file attribute|sort)")
_MARKS = "[(?*^"
_READ_AT_MOST = 8000


def quoted_for_the_shell(error: str, failed: str, later: str) -> str:
    """The marks that were put in quotes, if the error was the shell's."""
    return newly_quoted(failed, later) if _SHELLS_ERROR.search(error) else ""


def newly_quoted(failed: str, later: str) -> str:
    """The marks of the words that stand bare in one command, and are quoted or escaped in the other."""
    bare, words = (set(SHELL_WORD.findall(text[:_READ_AT_MOST])) for text in (failed, later))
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
    return SHELL_WORD.sub(quote, first) + newline + rest
