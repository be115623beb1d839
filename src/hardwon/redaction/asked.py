"""What a command prints when it asks for a secret: `printenv API_KEY` says what its output does not."""

import re
from collections.abc import Iterator

from hardwon.programs import Command, known
from hardwon.redaction import values
from hardwon.redaction.names import Mention, Tells
from hardwon.redaction.text import PREFIX, Span, Text, is_in_a_link, is_labelled_as_id, pattern

_LONGEST_COMMAND = 600
"""A longer one is a script, which speaks of many things."""
_LONGEST_OUTPUT = 4000
_MOST_WORDS_BEFORE = 12
_PROMPT = r"\$[ ]([^\n]{1,600}+)\n"
_ALONE = rf"""(?m)^{PREFIX} (?:\d++\)[ ]|[|│][ ]++)? (?:b?["'])? (?:base64:|hex:)?+
    (\S{{6,2000}}?) (?:["'],?|%|[ ]++[|│])? [ \t\r]*+$"""
_WORDS = r"([a-z]{3,12}+(?:[ ][a-z]{3,12}+){3,23}+)\s*+"
_WORD = r"""(?<![^\s"'`,;|│=:()\[\]{}<>])[^\s"'`,;|│=:()\[\]{}<>\\]{8,400}+(?<!\.)=*+(?![\w(:])"""
# A setting, a link, a tag or a path.
_NO_ANSWER = r"""[A-Za-z_][\w.-]*+["']?[=:][^=].* | .*://.* | <.*> | .*[a-z]{3}/[a-z]{3,}+[/.].*"""
# A search for `NAME=` ends there, and `key:generate` is a verb.
_GIVEN = r"""(?: ["']?= | ["']: | :(?![a-z]) ) (?! [=:] | ["']?(?:\s++[-.~/\w]*[./]|\s*+$) )"""
# Files that hold little else.
_FILE = r"""(?:\.key|(?<![a-z])pass(?:wd|word)?(?:\.txt)?|userlist\.txt
    |secrets?(?:\.\w++|/[\w./-]++)?)(?![\w./-])"""


def find(text: Text) -> Iterator[Span]:
    whole, command, start = text.whole, text.command, 0
    if not command and (prompt := pattern(_PROMPT).match(whole)):
        command, start = prompt[1], prompt.end()
    if 0 < len(command) <= _LONGEST_COMMAND and len(whole) <= _LONGEST_OUTPUT and (asked := _asks_for(command)):
        for span in (*_answers(whole, start, asked), *_phrase(whole, start, command), *_among_words(text, start)):
            # What the command says itself is a name, since its secrets are gone.
            if whole[slice(*span)] not in command and not _is_public(whole, span[0]):
                yield span


def _answers(whole: str, start: int, asked: Tells) -> Iterator[Span]:
    output = whole[start:].strip()
    for line in pattern(_ALONE).finditer(whole, start):
        if _is_the_answer(asked, line[1], is_all=line[0].strip() == output):
            yield line.span(1)


def _phrase(whole: str, start: int, command: str) -> Iterator[Span]:
    found = pattern(_WORDS).fullmatch(whole, start)
    if found and (values.is_in_groups(found[1]) or re.search("(?i)phrase|mnemonic", command)):
        yield found.span(1)


def _among_words(text: Text, start: int) -> Iterator[Span]:
    for word in pattern(_WORD).finditer(text.whole, start):
        if _stands_out(word[0]):
            before = text.before(word.start(), 200)
            is_in_prose = values.is_hash_like(word[0]) and pattern(r"[a-z][ ][a-z]++[ ]$").search(before[-30:])
            if not is_in_prose and not is_labelled_as_id(before) and not is_in_a_link(before):
                yield word.span()


def _is_the_answer(asked: Tells, value: str, *, is_all: bool) -> bool:
    if not values.is_literal(value) or pattern(_NO_ANSWER).fullmatch(value):
        return False
    if values.is_hash_like(value):
        return len(value) >= 16 and values.is_random(value)
    if asked is Tells.KEY:
        return values.is_random(value)
    is_named = pattern(r"[A-Z\d_]*_[A-Z\d_]* | .*[/(:].* | .*[.:]").fullmatch(value)
    return values.is_password_like(value) or (
        is_all and asked is Tells.PASSWORD and not is_named and not value.isalpha()
    )


def _stands_out(word: str) -> bool:
    """Among other words. UUIDs and short hashes are the ids of what is listed."""
    if values.is_hash_like(word):
        return len(word) >= 32 and "-" not in word and not word.isdigit()
    return values.is_made_up(word) or (
        values.is_random(word, 20) and values.is_literal(word) and not values.is_id(word)
    )


def _is_public(whole: str, at: int) -> bool:
    """Within a certificate or a public key."""
    edge = whole.rfind("-----BEGIN ", 0, at)
    return edge > whole.rfind("-----END ", 0, at)


def _asks_for(command: str) -> Tells:
    """The most that any of its parts asks for. What goes into a variable is not printed."""
    parts = re.split(r"[|;\n]|&&|\$\(", re.sub(r"""=["']?\$\([^()]*+\)""", "=x", command))
    asked = max(map(_part_asks_for, parts))
    return Tells.NOTHING if asked and any(_prints("hashes", part) for part in parts) else asked


def _part_asks_for(part: str) -> Tells:
    if _prints("secrets", part):
        return Tells.PASSWORD
    named = max((_wanted(part, mention) for mention in Text(part).mentions), default=Tells.NOTHING)
    asked = Tells.PASSWORD if pattern(_FILE).search(part) else named
    return Tells.NOTHING if asked and _prints("code", part) else asked


def _wanted(part: str, mention: Mention) -> Tells:
    """A command that is given a secret does not ask for it."""
    before, after = part[: mention.start], part[mention.end :]
    is_variable = before.endswith(("$", "${", "$env:", "%"))
    if is_variable:
        is_given = not pattern(r"(?i)\b(?:echo|printf?|write-\w++)\b|^\s*+\$env:$").search(before)
    elif mention.name.startswith("-"):
        is_given = bool(pattern(r"=|[ ]++[^-]").match(after)) or mention.name.endswith("stdin")
    else:
        is_header = mention.name.lower() in ("bearer", "authorization") or before.endswith(": ")
        is_given = is_header or bool(pattern(_GIVEN).match(after))
    return Tells.NOTHING if is_given else mention.tells


def _prints(kind: str, part: str) -> bool:
    """By the facts about any program in it, since launchers of all kinds may stand before."""
    facts, key, words = known(), f"prints.{kind}", [word.strip("\"'()") for word in part.split()]
    for at, word in enumerate(words[:_MOST_WORDS_BEFORE]):
        program = word.rpartition("/")[2].removesuffix(".exe")
        if facts.forms(key, program) and Command(program, tuple(words[at + 1 :])).matching(key):
            return True
    return False
