"""Whether a value that stands where a secret could is one, and not a variable, a path, code or prose."""

import re

REDACTED = "[REDACTED]"

_STAND_IN = re.compile(
    r"""
      \\?\$[({].* | \\?\$[A-Z_][A-Z0-9_]*+(?:\W.*)? | \\?\$[A-Za-z_]++\d? | \$[\d@*] | \$env:.* | `.*  # the shell's
    | %\w++% | %[sr] | %\(.* | [#]?\{[{%].* | [#]?\{[\w.\[\]'"()!\s]*+\}?                              # templates
    | <[^<>]*+>? | <<.* | \[[A-Z_]++\]? | \[REDACTED\].* | [\W_]++ | (?:\w{0,8}[-_])?(?:[xX*]{3,}+|\.\.\.)
    | (?i:(?:\w{0,8}[-_])?your[-_ ][a-z_ -]++ | [a-z_-]+[-_]here | redacted | true | false | none | null | nil)
    """,
    re.VERBOSE | re.DOTALL,
)
_PATH = re.compile(
    r"""
      (?:~|\.\.?)/.* | [A-Z]:\\.* | file:.* | /[a-z._-]++(?:/[\w.@-]*+)*+ | /(?:Users|Volumes)/.*
    | [\w./-]+\.(?:pem|key|crt|p8|p12|jks|json|txt|ya?ml|env|gpg)
    """,
    re.VERBOSE,
)
# Types, states and verdicts: what follows a secret's name in a signature, a schema or a message.
_ORDINARY_WORD = re.compile(
    r"""(?ix)
      str(?:ing)? | bytes | int | bool(?:ean)? | any | text | optional | secretstr | undefined | yes | no | on | off
    | required | missing | invalid | incorrect | expired | denied | empty | unset | set | unknown | ok | error | failed
    | read | write | include | omit | same-origin | await | new | not | lambda
    """
)
_WEAK_NAME = re.compile(r"(?i)(?:token|secret|credentials?|auth)$")
_CREDENTIAL_NAME = re.compile(
    r"(?i)(?:access|api|app|auth|bearer|bot|client|github|hf|jwt|npm|private|refresh|session|signing|vault|webhook)"
    r"[_.-]?(?:token|secret)$"
)
_OTHER_TOKEN = re.compile(
    r"(?i)(?:^|[_.-])(?:pad|eos|bos|unk|sep|cls|mask|special|start|end|stop|max|min|per|next|page|continuation)"
    r"[_.-]?token$"
)
_NOT_A_PASSWORD = re.compile(r"(?i)(?:^|[_.-])(?:proxy|fastcgi|uwsgi|grpc|first|second|num|n|multi|single)[_.-]pass$")
_EXPRESSION = re.compile(r"[A-Za-z_][\w.]*+(?:[(\[].*|::.*|->.*)|[(\[{].*|(?:self|this|args|os|process|settings)\..*")
_VARIABLE = re.compile(r"[*&]?[A-Za-z_]++(?:\.[A-Za-z_]\w*+)*+[.:]?")
_COMPOUND = re.compile(r"[_.]|[a-z][A-Z]")
_END_OF_ENTRY = re.compile(r"""[ \t]{0,40}(?:$|[\r\n#,}"']|\\[n"])""")


def is_literal(value: str) -> bool:
    """Is it the thing itself, and not a reference, a placeholder or the path of a file that holds it?"""
    return not (_STAND_IN.fullmatch(value) or _PATH.fullmatch(value))


def looks_random(value: str, shortest: int) -> bool:
    """Is it one word that no one would take for a name: letters with digits, or many changes of case?"""
    if len(value) < shortest or " " in value:
        return False
    if re.search(r"\d", value) and re.search(r"[A-Za-z]", value):
        return True
    return len(value) >= 16 and len(re.findall(r"[a-z][A-Z]", value)) * 5 >= len(value)


def always(match: re.Match[str]) -> bool:
    return True


def closes_a_key(match: re.Match[str]) -> bool:
    return match[0].endswith("PRIVATE KEY")


def is_given(match: re.Match[str]) -> bool:
    """For a place that holds nothing but secrets."""
    return is_literal(_value(match))


def is_generated(match: re.Match[str]) -> bool:
    """For a place that holds words too."""
    return is_given(match) and looks_random(_value(match), shortest=8)


def is_password(match: re.Match[str]) -> bool:
    """For a URL or `user:password`, where anything but a stand-in is the password."""
    return not _STAND_IN.fullmatch(_value(match))


def is_header_value(match: re.Match[str]) -> bool:
    """ "Authorization: Basic abc" holds a secret; "Authorization: Bearer token is missing" does not."""
    value = _value(match)
    if not is_literal(value) or _ORDINARY_WORD.fullmatch(value) or _EXPRESSION.fullmatch(value):
        return False
    if value.lower() in {"bearer", "basic", "token", "digest"}:
        return False
    return looks_random(value, shortest=6) or (bool(match["scheme"]) and _ends_entry(match))


def is_flag_value(match: re.Match[str]) -> bool:
    """ "--password abc" holds a secret; "--password PASSWORD" and "--password is required" do not."""
    name, value = match["name"], _value(match)
    if not is_literal(value) or not _suits(name, value):
        return False
    if match.lastgroup == "quoted":
        return True
    is_prose = re.fullmatch(r"is|are|was|and|or|to|for|with|in|if|must|can|cannot|requires|flag|option|argument", value)
    return not (is_prose or _ORDINARY_WORD.fullmatch(value) or re.fullmatch(r"[A-Z_]+\]?", value))


def is_assigned(match: re.Match[str]) -> bool:
    """`name=value` and `name: value` are also how code and messages are written."""
    name, sign, value = match["name"], match["sign"], _value(match)
    if not is_literal(value) or not _suits(name, value) or _ORDINARY_WORD.fullmatch(value):
        return False
    if match["blame"] and not looks_random(value, shortest=20):
        return False
    if match.lastgroup == "quoted":
        return value.lower() != name.lower()
    if _EXPRESSION.fullmatch(value) and not _has_a_stray_bracket(match):
        return False
    if _VARIABLE.fullmatch(value) and not looks_random(value, shortest=16) and _reads_as_variable(match):
        return False
    return ":" not in sign or _ends_entry(match) or looks_random(value, shortest=6)


def _value(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def _ends_entry(match: re.Match[str]) -> bool:
    return bool(_END_OF_ENTRY.match(match.string, match.end()))


def _suits(name: str, value: str) -> bool:
    """Parsers and language models have tokens too, and clusters have named secrets: such names need more proof."""
    if _NOT_A_PASSWORD.search(name) or value in ("0", "1"):
        return False
    if not _WEAK_NAME.search(name):
        return True
    if _OTHER_TOKEN.search(name) or (value.isdigit() and len(value) < 6):
        return False
    return name.isupper() or bool(_CREDENTIAL_NAME.search(name)) or looks_random(value, shortest=6)


def _has_a_stray_bracket(match: re.Match[str]) -> bool:
    """A generated password may hold a bracket. Code closes it, or goes on after the argument."""
    value = _value(match)
    is_last = match.string[match.end() : match.end() + 1] in ("", "\r", "\n", " ")
    return (
        match["sign"] == "="
        and is_last
        and not value.endswith((")", "]", "}", "(", "[", "{"))
        and looks_random(value, shortest=8)
    )


def _reads_as_variable(match: re.Match[str]) -> bool:
    name, sign, value = match["name"], match["sign"], _value(match)
    if match.string.startswith((",", ")"), match.end()):
        return True
    if sign == "=":
        return not name.isupper() and value.lower().endswith(name.lower())
    return value.lower() == name.lower().rpartition(".")[2] or "." in name or bool(_COMPOUND.search(value))
