"""What a command prints when it asks for a secret: `printenv API_KEY` says what its output does not."""

import re
from collections.abc import Iterator

from hardwon.programs import Command, known, program_name
from hardwon.redaction import values
from hardwon.redaction.names import Mention, Tells, tells
from hardwon.redaction.text import PREFIX, Span, Text, is_labelled_as_id, pattern

_LONGEST_COMMAND = 600
"""A longer one is a script, which speaks of many things."""
_LONGEST_OUTPUT = 4000
_PROMPT = r"\$[ ]([^\n]{1,600}+)\n"
_ALONE = rf"""(?m)^{PREFIX} (?:\d++\)[ ]|[|│][ ]++)? (?:b?["'])? (\S{{6,2000}}?) (?:["'],?|%|[ ]++[|│])? [ \t\r]*+$"""
_WORDS = r"[a-z]{3,12}+(?:[ ][a-z]{3,12}+){3,23}+"
_WORD = r"""(?<![^\s"'`,;|│=:()\[\]{}<>])[^\s"'`,;|│=:()\[\]{}<>\\]{8,400}+(?<!\.)=*+(?![\w(:])"""
# Files that hold little else.
_FILE = r"(?:\.key|pass(?:wd)?|userlist\.txt|\.?secrets?(?:\.\w++)?|/\.?secrets?/[\w./-]++)(?![\w./-])"


def find(text: Text) -> Iterator[Span]:
    whole, command, start = text.whole, text.command, 0
    if not command and (prompt := pattern(_PROMPT).match(whole)):
        command, start = prompt[1], prompt.end()
    if not command or len(command) > _LONGEST_COMMAND or len(whole) > _LONGEST_OUTPUT:
        return
    if not (asked := _asks_for(command)):
        return
    for line in pattern(_ALONE).finditer(whole, start):
        is_all = line[0].strip() == whole[start:].strip()
        if _is_the_answer(asked, line[1], is_all=is_all) and not _is_public(whole, line.start()):
            if line[1] not in command:
                yield line.span(1)
    if asked is Tells.PASSWORD and (phrase := pattern(rf"({_WORDS})\s*+").fullmatch(whole, start)):
        if "phrase" in command.lower() or "mnemonic" in command.lower() or values.is_in_groups(phrase[1]):
            yield phrase.span(1)
    for word in pattern(_WORD).finditer(whole, start):
        if _stands_out(word[0]) and word[0] not in command and not _is_public(whole, word.start()):
            before = text.before(word.start(), 200)
            if not is_labelled_as_id(before) and "://" not in before.rpartition(" ")[2]:
                yield word.span()


def _is_the_answer(asked: Tells, value: str, *, is_all: bool) -> bool:
    if not values.is_literal(value) or pattern(r"""[A-Za-z_][\w.-]*+["']?[=:][^=].* | .*://.* | <.*>""").fullmatch(
        value
    ):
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
    """The most that any of its parts asks for."""
    asked = Tells.NOTHING
    # What goes into a variable is not printed.
    for part in re.split(r"\|\|?|&&|[;\n]|\$\(", re.sub(r"""=["']?\$\([^()]*+\)""", "=x", command)):
        words = [word.strip("\"'()") for word in part.split()]
        if _fits("prints.hashes", words):
            return Tells.NOTHING
        if _fits("prints.secrets", words):
            asked = Tells.PASSWORD
        elif not _fits("prints.code", words):
            named = (_wanted(part, mention) for mention in Text(part).mentions)
            in_file = Tells.TOKEN if "pass" in part or "secret" in part or "key" in part or "userlist" in part else None
            asked = max(asked, *named, in_file if in_file and pattern(_FILE).search(part) else Tells.NOTHING)
    return asked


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
        is_given = is_header or bool(pattern(r"""["']?[=:](?![=:]|["']?(?:\s+[-.~/\w]*[./]|\s*$))""").match(after))
    return Tells.NOTHING if is_given else tells(mention.name)


def _fits(key: str, words: list[str]) -> bool:
    facts = known()
    programs = ((at, program_name(word)) for at, word in enumerate(words[:12]))
    return any(Command(name, tuple(words[at + 1 :])).matching(key) for at, name in programs if facts.forms(key, name))
