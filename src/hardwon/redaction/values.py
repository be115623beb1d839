"""Whether a value that stands where a secret could is one, and not a variable, a path, code or prose."""

import re

from hardwon.redaction.names import Tells
from hardwon.redaction.text import pattern

_STAND_IN = r"""(?s)
      \\?\$[({].* | \\?\$[A-Z_][A-Z0-9_]*+(?:\W.*)? | \\?\$[A-Za-z_]++\d? | \$[\d@*] | \$env:.* | `.*  # the shell's
    | %\w++% | %[srvqdw](?:\W.*)? | %\(.* | [#]?\{[{%].* | [#]?\{[\w.\[\]'"()!\s]*+\}?                 # templates
    | <[^<>]*+>? | <<.* | \[[A-Z_]++\]? | .{0,40}\[REDACTED\].* | [\W_]++
    | (?:\w{0,8}[-_]){0,3}(?:[xX]{3,}+|\.\.\.|…) | [\w-]{0,12}+[*•]{3,}+
    | (?i:(?:\w{0,8}[-_])?your[-_ ][a-z_ -]++ | [a-z_-]+[-_]here | redacted | true | false | none | null | nil)
    | \(sensitive.* | [|>][-+]? | arn:aws:.* | (?:op|vault|env|ref\+\w++):/{0,2}[\w/].*
"""
_PATH = r"""
      (?:~|\.\.?)/.* | [A-Z]:\\.* | file:.* | /[a-z._-]++(?:/[\w.@-]*+)*+(?::\d++)* | /(?:Users|Volumes)/.*
    | [\w./-]+\.(?:pem|key|crt|p8|p12|jks|jsonl?|txt|ya?ml|toml|env|gpg|py|go|[jt]sx?|md|sh|rb|rs|java|log)(?::.*)?
"""
# Types, states and verdicts: what follows a secret's name in a signature, a schema or a message.
_ORDINARY_WORD = r"""(?i)
      str(?:ing)? | bytes | u?int\d* | float\d* | bool(?:ean)? | any | text | optional | secretstr | undefined
    | yes | no | on | off | required | missing | invalid | incorrect | expired | denied | empty | unset | set
    | unknown | ok | error | failed | read | write | include | omit | same-origin | await | new | not | lambda
    | [01] | number | inherit | bearer | basic | token | digest
    | (?:base|sha|md|utf|aes|oauth|[hre]s|rsa|ed|argon|pbkdf|x)-?\d++[a-z]{0,3}\d?
"""
# Things that have letters and digits by nature.
_DATUM = r"""
      v?\d++(?:[.:/-]\d++)++.* | \w++://.* | [\w.+-]++@[a-z][\w-]*+(?:\.[a-z]++)++
    | \d[\d.,]*+[A-Za-z%]{1,6} (?:[-+*/]\d[\d.]*+[a-z%]{1,4})*+
    | [a-z][a-z\d.-]*+:\d++ | 0x[\da-f]{1,16} | (?:sha\d++|h1|SHA256|MD5)[:-].*
"""
# What tests and examples use: the word for a secret, in place of one.
_EXAMPLE = r"(?i)(?:(?:my|some|test|fake|dummy|example)[-_:]?)?(?:secret(?:[-_]?key)?|password|pass|(?:api[-_]?)?key)"
_AN_ID = r"(?:[a-z]{2,10}_){1,2}\w++ | sha\d++-.* | AAAA.* | [0-7][0-9A-Z]{25} | age1.* | .*[a-z]{3}/[a-z]{3,}+[/.-].*"
# Types, standards and codes: `Float64`, `Windows11`, `Error404`.
_NUMBERED = r"""(?i).*(?: [a-z](?:16|32|64|128|256|384|512|[45]0\d)
    | (?:iso|rfc|sha|python|windows|issue|ticket)[_-]?\d++ | 25519 )"""
_WORDS_AND_NUMBER = r"(?:[A-Z][a-z]{2,}+[-_.]?){1,3}+ \d{2,6}+ [!\#$%^&*?@]{0,3}"
_IN_CODE = r"[^!-~] | [/\\(\[{<=:] | \.[A-Za-z][a-z] | ^[-.@$%\#*&] | &\#"
# Escapes, formulas, versions, and references to methods and lines.
_WITH_SIGNS = r"""
      .*(?: %[\dA-F]{2} | %[\d.]*+[sdvf]\b | \*\* | &[&\#] | [^!-~] | \$[A-Z_]{3} | @v\d | \$\d$ | [*^]\w?\w?\b ).*
    | \w++\#(?:[a-z]\w*+|L\d.*)
"""
_SPOKEN = r"(?i) (?=.{3}) (?=.*[aeiouy]) (?!.*[^aeiou]{4}) [a-z]++"
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_WORDS = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][a-z]{3,}+(?![A-Za-z0-9])")
_HASH = re.compile(r"(?i)(?:0x)?[\da-f-]++")
_JUDGED = 200
"""So much of a value shows how it was made."""


def is_stand_in(value: str) -> bool:
    return bool(pattern(_STAND_IN).fullmatch(value))


def is_literal(value: str) -> bool:
    """Is it the thing itself, and not a reference, a placeholder, a verdict or the path of a file that holds it?"""
    return not any(pattern(kind).fullmatch(value) for kind in (_STAND_IN, _PATH, _ORDINARY_WORD, _EXAMPLE))


def is_hash_like(value: str) -> bool:
    """Hashes and UUIDs are everywhere, so only a name of its own makes one a secret."""
    return bool(_HASH.fullmatch(value))


def is_id(value: str) -> bool:
    """Random, but in the shape of an id, a checksum, a public key or a path."""
    return bool(pattern(_AN_ID).fullmatch(value))


def is_random(value: str, shortest: int = 16) -> bool:
    """Does it fall into pieces that are too short to be words?"""
    value = value[:_JUDGED]
    if len(value) < shortest or " " in value or value.isdigit():
        return False
    if is_hash_like(value):
        return not pattern(_DATUM).fullmatch(value) or len(value) >= 32
    if len(value) >= 20 and not re.search(r"[A-Za-z\d]{7}", value):
        return False
    if value.isalpha() and value.islower():  # few vowels and rare letters, as no words have
        vowels, rare = (sum(map(value.count, letters)) for letters in ("aeiou", "jkqvwxz"))
        return vowels < 0.25 * len(value) and rare > 0.15 * len(value) and bool(re.search("[^aeiouy]{5}", value))
    pieces = _PIECE.findall(value)
    length = sum(map(len, pieces))
    if length < 0.7 * shortest or sum(map(len, _WORDS.findall(value))) > 0.3 * length:
        return False
    has_one_case = value.islower() or value.isupper()
    if has_one_case:
        return len(re.findall(r"[A-Za-z]\d++(?=[A-Za-z])", value)) >= max(2, length // 14)
    in_words = sum(len(piece) for piece in pieces if len(piece) > 3 and re.search("[aeiouy]", piece))
    if length < 2.9 * len(pieces) and in_words < 0.5 * length:
        return True
    # By chance the pieces can be longer, but then they cannot be spoken.
    spoken = (len(piece) for piece in pieces if pattern(_SPOKEN).fullmatch(piece))
    return 20 <= length < 3.6 * len(pieces) and value.isalnum() and sum(spoken) < 0.3 * length


def is_generated(value: str, shortest: int = 6) -> bool:
    """Is it one word that no one would take for a name: letters with digits, or many changes of case?"""
    if len(value) < shortest or " " in value:
        return False
    value = value[:_JUDGED]
    return bool(re.search(r"\d", value) and re.search(r"[A-Za-z]", value)) or is_random(value, 12)


def is_password_like(value: str) -> bool:
    """For places where names and data stand too, which may have digits: `user_id2`, `v1.2`, `db-1`."""
    if not is_literal(value) or not is_generated(value, 7):
        return False
    value = value[:_JUDGED]
    if pattern(r"[a-z_]{3,}+=[^=].* | .*://.*").fullmatch(value):
        return False
    if is_random(value, 12):
        return True
    if pattern(_DATUM).fullmatch(value) or pattern(r"@?[\w.]++[(\[=].*|[\w.-]*+/[\w./-]*+|-.*").fullmatch(value):
        return False
    # A sign that no name has, a digit for a letter, or a word with a number after it.
    return bool(
        re.search(
            r"[!#$%^&*+?~@]|[A-Za-z]\d++[a-z]|^(?:[A-Z][a-z]{3,}+|[a-z]{4,}+\d)\d++$|^[A-Z].*[a-z][_-]?\d{2,4}$", value
        )
    )


def suits(told: Tells, value: str) -> bool:
    """Is it a secret, under a name that tells so much and that it plainly belongs to?"""
    if not is_literal(value):
        return False
    if told is Tells.KEY:
        return is_random(value) and not pattern(r"\w++://.*").fullmatch(value)
    return told is Tells.PASSWORD or (is_generated(value) and not _is_a_name(value))


def may_suit(told: Tells, value: str) -> bool:
    """The same, where something else could stand as well."""
    is_phrase = told is Tells.PASSWORD and pattern(r"[A-Za-z]{3,}+(?:[-_][A-Za-z\d]{2,}+){2,9}+").fullmatch(value)
    return suits(told, value) and (is_password_like(value) or bool(is_phrase and re.search(r"\d\d", value)))


def is_strong(value: str) -> bool:
    """What a policy asks of a password, and no name or path has: both cases, a digit, and a sign or no words."""
    has_all = all(re.search(kind, value) for kind in ("[a-z]", "[A-Z]", r"\d"))
    is_odd = has_all and (re.search("[!#$%^&*@]", value) or is_random(value, 10))
    return bool(is_odd and not re.search(r"[/:=()\[\]]|\.[a-z]{2}", value)) and is_password_like(value)


def is_made_up(value: str) -> bool:
    """Is it made as people and generators make passwords, and as no one names a thing?"""
    if not 8 <= len(value) <= 64 or not re.search(r"\d", value) or is_hash_like(value):
        return False
    if not pattern(_WORDS_AND_NUMBER).fullmatch(value):
        has_sign = re.search(r"[A-Za-z]{3}.*[!#$%^&*]|[!#$%^&*].*[A-Za-z]{3}|[a-z]@\d++$", value)
        is_mixed = not (value.islower() or value.isupper()) and "_" not in value and is_random(value, 10)
        if pattern(_IN_CODE).search(value) or not (has_sign or is_mixed or has_digits_for_letters(value, 2)):
            return False
    return is_literal(value) and not any(pattern(kind).fullmatch(value) for kind in (_NUMBERED, _AN_ID, _DATUM))


def has_digits_for_letters(value: str, least: int) -> bool:
    """`s3cr3t`, but no hash, and no name that a cluster gave."""
    places = len(re.findall(r"(?<=[A-Za-z])[013457]{1,2}(?=[a-z])", value))
    is_other = re.search(r"[a-f\d]{6}|-[^\Waeiouy]{5}$|(?i:auth0|log4j|k3s|ps1|[wm]3c?\b)", value)
    return places >= least and not is_other and not pattern(_IN_CODE).search(value)


def is_passphrase(value: str) -> bool:
    """Three words or more, and a number."""
    return bool(pattern(r"[A-Za-z]{3,}+(?:-[A-Za-z]{3,}+){2,7}+-?\d{1,4}+!?").fullmatch(value))


def is_made_to_policy(value: str) -> bool:
    """Both cases, a digit and a sign: wherever it stands, it is hardly anything but a password."""
    if not pattern(r"(?=.*\d)(?=.*[A-Z])(?=.*[a-z].*[a-z])[A-Za-z\d][^/.]{8,63}").fullmatch(value):
        return False
    return not pattern(_WITH_SIGNS).fullmatch(value) and (is_made_up(value) or is_scrambled(value))


def is_scrambled(value: str) -> bool:
    """Random with signs among its letters, and perhaps no digit."""
    letters = re.sub(r"[\W_]", "", value)
    is_mixed = not (letters.islower() or letters.isupper())
    is_other = is_hash_like(letters) or not value.isascii() or re.search(r"://|[a-z]{3}[./_-][a-z]{3}|\w\(\)", value)
    return is_mixed and is_random(letters, 8) and not is_other and is_literal(value)


def is_in_groups(value: str) -> bool:
    """As Google shows an app's password."""
    return {len(word) for word in value.split()} == {4}


def _is_a_name(value: str) -> bool:
    return bool(pattern(r"\w++://.* | \d[\d.,]*+[A-Za-z%]{1,3} | \d++(?:[.:/T-]\d++)++Z?").fullmatch(value))
