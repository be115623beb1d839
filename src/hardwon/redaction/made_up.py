"""A password that no name is joined to, known by how it is made and by what its line speaks of."""

from collections.abc import Iterator

from hardwon.redaction import values
from hardwon.redaction.names import Tells
from hardwon.redaction.text import Span, Text, is_in_a_link, is_labelled_as_id, pattern

_REACH = 160
_LONGEST = 66
_OF_LOGINS = (
    "login",
    "log in",
    "logon",
    "sign in",
    "signin",
    "connect",
    "user",
    "admin",
    "root",
    "sql",
    "ldap",
    "crypt",
)
_WORD = r"""(?<=(?P<quote>["'`])) [^\s"'`]{8,64}+ (?=(?P=quote))
    | (?<![^\s=:,(|>]) [^\s"'`=:,;()|<>]{8,64}+ (?![^\s,;)|<"'])"""
_GROUPS = r"""["']([a-z]{4}(?:[ ][a-z]{4}){3})["']"""
_LAST_WORD = r"""[^\n]{0,80}? (?::|[ ]is)[ ]{1,8}+ ([^\s"'`]{8,64}+) [ \t]{0,8}+(?:\r?\n|$)"""
_QUOTED_BELOW = r"""[^\n]{0,80}+ \n [^\n"']{0,120}+ ["']([^\s"']{8,64}+)["']"""
_A_NAME = r"""(?i)(?:user|name|host|database|db|role|schema|branch|class|func|def|type|login|\bas|\bfor)[^\w(]{1,4}$"""
# Few other words have a capital, a digit and one of these signs.
_SIGN = r"[!\#$%^&*@](?<=[A-Za-z\d].)"
_PART = r"""[^\s"'`=:,;()|<>\[\]{}\\]{0,64}+"""
_DIGITS = r"\d(?<=[A-Za-z_.!\#$%^&*@-]\d)"


def find(text: Text) -> Iterator[Span]:
    yield from _with_signs(text)
    yield from _spoken_of(text)
    for mention in text.mentions:
        if mention.tells is Tells.PASSWORD:
            yield from _after_a_password(text, mention.end)


def _after_a_password(text: Text, at: int) -> Iterator[Span]:
    """The end of its sentence, or what the next line types into a field of that name."""
    if (last := pattern(_LAST_WORD).match(text.whole, at)) and values.is_scrambled(last[1]):
        yield last.span(1)
    if (below := pattern(_QUOTED_BELOW).match(text.whole, at)) and _is_a_password(text, below.start(1), below[1]):
        yield below.span(1)


def _with_signs(text: Text) -> Iterator[Span]:
    whole, at = text.whole, 0
    while sign := pattern(_SIGN).search(whole, at):
        start, at = _word_around(whole, sign.start())
        word = whole[start:at].rstrip(".")
        if values.is_made_to_policy(word) and not pattern(r"[(\[{\\=]").match(whole, at):
            before = text.before(start, 200)
            if not is_labelled_as_id(before) and not is_in_a_link(before):
                yield start, start + len(word)


def _word_around(whole: str, at: int) -> Span:
    before = pattern(_PART).match(whole[max(at - 64, 0) : at][::-1])
    after = pattern(_PART).match(whole, at)
    return at - (before.end() if before else 0), after.end() if after else at + 1


def _spoken_of(text: Text) -> Iterator[Span]:
    """What follows a word for a secret or a login, on its line."""
    whole, read_to = text.whole, 0
    cues = [mention.end for mention in text.mentions if mention.tells > Tells.KEY]
    for at in sorted([*cues, *text.places_of(*_OF_LOGINS)]):
        start = max(at, read_to)
        if (end := whole.find("\n", start, at + _REACH)) < 0:
            end = at + _REACH
        if end - start < 8:
            continue
        read_to = end
        if pattern(_DIGITS).search(whole, start, end):
            yield from _words_in(text, start, end)
        if groups := pattern(_GROUPS).search(whole, start, end):
            yield groups.span(1)


def _words_in(text: Text, start: int, end: int) -> Iterator[Span]:
    for word in pattern(_WORD).finditer(text.whole, start, end + _LONGEST):
        if word.start() >= end:
            return
        value = word[0] if word["quote"] else word[0].rstrip(".")
        if word.end() < end + _LONGEST and _is_a_password(text, word.start(), value):
            yield word.start(), word.start() + len(value)


def _is_a_password(text: Text, start: int, value: str) -> bool:
    """Users and hosts are named as passwords are made, but a word before them says so."""
    before = text.before(start, 40)
    # In a call, the password comes after the user.
    is_later_argument = pattern(r"""["'],[ ]?["']$""").search(before) and "(" in text.before(start, _REACH)
    is_likely = is_later_argument and (values.is_passphrase(value) or values.has_digits_for_letters(value, 1))
    if not (is_likely or values.is_made_up(value)):
        return False
    return not is_labelled_as_id(before) and not pattern(_A_NAME).search(before)
