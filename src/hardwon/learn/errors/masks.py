"""Hide what changes between runs of one failure, and keep what changes the remedy."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from posixpath import basename

from hardwon.learn.words import STOP_WORDS, is_file, split_words, vocabulary

ABSOLUTE_PATH = re.compile(r"(?<![\w./:~>*-])(?:file://|~|[A-Z]:)?(?:[/\\][\w.@+~-]+){2,}/?|(?<![\w./:~>*-])/\w+/")
_NAMES_A_FOLDER = re.compile(
    r"""(?:\b(?:in|at|from|under|within|of|directory|folder|dir|root|cwd|path):?[ ]|\()['"`]?$"""
)
_NAMES_A_CODE = re.compile(
    r"(?i)(?:errno|code|error|err|sqlstate|http(?:/[\d.]+)?|port|signal|version|v)\W{0,3}$|[=<>]=$"
)
_COUNTS = re.compile(r"(?i)(?:line|column|col|pid|process|position|offset|byte|char|row|id|after|exit \w+)\W{0,2}$")


def _path(found: re.Match[str]) -> str:
    """A file keeps its name, wherever the checkout is. A working folder keeps nothing."""
    path = found[0].replace("\\", "/").rstrip("/.")
    name = basename(path)
    if name.endswith(".git") or (not is_file(name) and _NAMES_A_FOLDER.search(found.string[: found.start()][-16:])):
        return "<folder>"
    return name


def _number(found: re.Match[str]) -> str:
    before = found.string[: found.start()][-16:]
    if _COUNTS.search(before):
        return "<n>"
    is_status = len(found[0]) == 3 and found[0][0] in "45"
    is_port = (
        re.search(r"(?:localhost|\d\.\d+|\]|::|<ip>|[ '\"]):$", before) and not 32768 <= int(found[0][:6]) <= 60999
    )
    return found[0] if is_status or is_port or _NAMES_A_CODE.search(before) or before.endswith(": (") else "<n>"


_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_TABLE: tuple[tuple[str, str, str | Callable[[re.Match[str]], str]], ...] = (
    ("word that a shell misread", r"(?<=no matches found: )[^\s*]*\[[^\s*]*$", "<a word with brackets>"),
    ("uuid", r"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", "<id>"),
    ("date", r"\b\d{4}[-/]\d\d[-/]\d\d(?:T|\b)|\b\d\d/\d\d/\d{4}\b|^[IWEF]\d{4}\b", "<time>"),
    ("date in words", rf"\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d\d? {_MONTH}|{_MONTH} +\d\d?)\b", "<time>"),
    ("time", r"(?<![\w:.])\d\d?[:_]\d\d[:_]\d\d(?:[.,_]\d+)?(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT)?", "<time>"),
    ("temporary file", r"(?:/private)?/(?:tmp|var/tmp|var/folders)/(?:cc|tmp|\.)[\w.-]+(?![\w./-])", "<temp>"),
    (
        "temporary name",
        r"\b(?:tmp|temp)[._-]?(?=[a-z_]*[A-Z\d])\w{6,}|(?<=\w\.)(?=[a-z]*[A-Z])(?![A-Z][a-z]+\b)[^\W_]{6}(?=['\"])",
        "<temp>",
    ),
    ("pushed branch", r"(?<=\] ) *\S+ -> \S+", "<ref>"),
    ("search path", r"(?<![\w./:~>*-])(?:/[\w.@+~-]+)+/?(?::(?:/[\w.@+~-]+)+/?)+", "<folder>"),
    ("absolute path", ABSOLUTE_PATH.pattern, _path),
    (
        "line and column",
        r"(?:(?<=[A-Za-z]{2})(?<!localhost)|(?<=\.[a-z])|(?<=[>)])):\d+(?::\d+)?\b(?![.]\d)|\(\d+,\d+\)",
        ":<n>",
    ),
    ("address in memory", r"\b0x[0-9a-fA-F]+\b", "<id>"),
    (
        "pod suffix",
        r"(?<=[a-z\d])-(?:[a-f\d]{8,10}-[a-z\d]{5}|(?=[a-z]*\d)[b-df-hj-np-tv-z\d]{5}(?<!\d{5}))\b",
        "-<id>",
    ),
    ("hash", r"(?<!error:)(?<![^\W_])(?=[a-fA-F]*\d)(?=\d*[a-fA-F]|\d{7})[0-9a-fA-F]{7,}(?![^\W_])", "<id>"),
    ("random id", r"(?<![^\W_])(?=(?:[A-Za-z+/]*\d+[A-Za-z]){3})[A-Za-z\d+/]{12,}=*", "<id>"),
    ("ip address", r"\b(?!127\.|0\.)\d{1,3}(?:\.\d{1,3}){3}\b", "<ip>"),
    ("user at host", r"(?<![\w.-])[\w.-]+@[\w-]+\.\(none\)", "<user>"),
    (
        "duration or size",
        r"(?<![\w.])\d+(?:\.\d+)? ?(?:[mnµ]?s|sec(?:ond)?s?|min(?:ute)?s?|[kKMGT]i?B|bytes|%)(?!\w)",
        "<n>",
    ),
    ("fraction", r"(?<![\w.])\d+\.\d{3,}(?![\w.])", "<n>"),
    ("count", r"(?<![\w.])(?<![A-Za-z]-)\d+(?!\w|\.\d)", _number),
)
_MASKS = tuple((re.compile(pattern), replacement) for _, pattern, replacement in _TABLE)

_EMPTY_WORDS = STOP_WORDS | vocabulary("""
    n id time error errors err exception fatal fail failed failure failures assertion assert exit exited status code
    command process returned non zero killed terminated aborted segmentation fault core dumped timed out timeout
    after test tests build runtime unknown unexpected internal occurred oops sorry during something went wrong
    npm make traceback most recent call last keyboard interrupt implemented expected got equal actual problem
    true false none e running executing execution processing tool request operation try again later script task
""")
_QUOTED_NAME = re.compile(r"""['"`][A-Za-z][\w-]+['"`]""")
# Any program can have these bugs, and the message does not say which one has.
_ANY_PROGRAMS_BUG = re.compile(
    r"index out of (?:range|bounds)|values to unpack|'NoneType' object"
    r"|object is not (?:subscriptable|iterable|callable)"
    r"|division by zero|maximum recursion|NullPointerException|nil pointer|Cannot read propert|for nil\b"
    r"|SyntaxError: (?:invalid syntax|unexpected EOF|unterminated|unmatched)|IndentationError|indices must be"
    r"|^(?:E +)?(?:AssertionError: )?assert |^(?:\w+Error|Exception)$|Expecting value: line"
    r"|\bexpect\(|^(?:[-+] )?(?:Expected|Received|Actual)\b[\w ]{0,20}(?::|$)"
    r"|^AssertionError: expected "
)


@lru_cache(maxsize=2048)
def mask(line: str) -> str:
    for pattern, replacement in _MASKS:
        line = pattern.sub(replacement, line)
    return line


def _is_empty(word: str) -> bool:
    return word in _EMPTY_WORDS or (word.isdigit() and len(word) < 3)


def says_little(lines: Sequence[str]) -> bool:
    """Nothing in these lines tells this error from others."""
    return all(
        _ANY_PROGRAMS_BUG.search(line.strip())
        or (not _QUOTED_NAME.search(line) and all(map(_is_empty, split_words(mask(line)))))
        for line in lines
    )
