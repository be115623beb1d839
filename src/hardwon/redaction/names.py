"""What a name says of its value, however it is spelled: `DB_PASSWORD`, `dbPassword`, `db.password`, `--db-password`."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Tells(IntEnum):
    NOTHING = 0
    KEY = 1
    """Maps and caches have keys too, so the value must be random."""
    TOKEN = 2
    """Parsers have tokens, and clusters have named secrets, so the value must look generated."""
    PASSWORD = 3
    """Whatever it holds is a secret."""


class Mention(NamedTuple):
    name: str
    start: int
    end: int
    tells: Tells
    reach: int
    """Its value ends before here, so that a text which is all names is not read again for each."""


_LONGEST = 100
_LONGEST_VALUE = 10_000
_NAMES_IN_REACH = 6
_CUED = re.compile(
    r"(?:p(?:ass|w|sk|at\b|in\b|epper)|s(?:ecret|alt|ess|id\b|eed|ignature|as\b)|t(?:oken|otp)|key|c(?:red|ookie|ode\b)"
    r"|auth|jwt|bearer|hmac|otp\b|mnemonic|l(?:icen[sc]e|ogin)|community)[\w.-]*+"
)
_REST = re.compile(r"[\w.-]*+", re.ASCII)
_VERDICT = re.compile(r"PASS:|(?i:pass) (?! *[=:])")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

_OF_KEYS = "api|secret|access|private|priv|account|signing|encryption|master|license|preshared|shared|auth|subscription"
_OF_TOKENS = (
    "access|api|app|auth|bearer|bot|client|consumer|github|hf|jwt|npm|private|refresh|session|signing|vault|webhook"
)
# Each is tried on the name's words, in lower case and joined by spaces.
_ORDINARY = re.compile(
    r"""(?: \b(?:pad|eos|bos|unk|sep|cls|mask|special|start|end|stop|max|min|per|next|page
                 |continuation|cancellation)\ ?token
          | \b(?:proxy|fastcgi|uwsgi|grpc|first|second|num|n|multi|single|to|should|all|forward|render|must)\ pass
          | \b(?:public|pub|publishable|cache|sort|idempotency|partition|foreign|host|gpg|object|row|s
                 |routing|kms)\ ?key
          | ^(?:no|ask|with|use|show|has|is|require|requires|allow|skip)\ .* | ^old\ ?pwd
        )$""",
    re.VERBOSE,
)
_PASSWORD = re.compile(
    rf"""(?: pass\ ?(?:word|wd|phrase|code) | pwd | \ (?:pass|pw)
           | (?:require|store|key|db|ssh|bind|root|admin)(?:pass|pw)
           | masterauth | authtok | \bpsk | mnemonic | seed\ phrase | (?:{_OF_KEYS})\ ?key
           | (?:{_OF_TOKENS})\ ?(?:token|secret) | secret\ key\ base | client\ key\ data | secret\ string
         )$""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    r"(?:token|secret|\b(?:credentials?|creds?|auth|authorization|pass|pw|bearer|jwt|pepper)|\ pat"
    r"|\bsecret id)$|^key content$"
)
_SHOUTED = re.compile(r"(?:TOKEN|SECRET|CREDENTIALS?|_AUTH)$")
_KEY = re.compile(
    r"""(?: keys? | tokens | secrets | passwords | salt | cookie
          | \b(?:sid|hmac|t?otp|sas|seed|license|licence|community|pin|pat|login)
          | (?:php|j|net\ )sess(?:ion)?\ ?id | ^sessionid | \ signature | authentication | \bkey\ name
          | (?:auth|authorization|recovery|backup|device|access|activation)\ code
        )$""",
    re.VERBOSE,
)
_WITHIN = re.compile(
    rf"password|passwd|\b(?:secret|token)\b|(?:{_OF_KEYS})\ ?key|\bkey (?:data|material|value|string|b)$"
)
_ABOUT = re.compile(
    r"""\b(?: ids? | names? | files? | path | dir | ur[li] | arn | type | header | version | ttl | ref | count | length
            | len | size | limit | usage | expir\w+ | at | time\w* | policy | prefix | env | var | field | endpoint
            | algorithm | pattern | regexp? | method | format | error | budget | fingerprint | user(?:name)?
            | stdin | mode | py | go | [jt]sx? | md | json | ya?ml | test )$""",
    re.VERBOSE,
)


def mentions_in(text: str, lowered: str) -> list[Mention]:
    names = list(_names_in(text, lowered))
    reaches = [start for _, start in names[_NAMES_IN_REACH:]] + [len(text)] * _NAMES_IN_REACH
    return [
        Mention(name, start, start + len(name), tells(name), min(reach, start + _LONGEST_VALUE))
        for (name, start), reach in zip(names, reaches, strict=False)
    ]


def _names_in(text: str, lowered: str) -> Iterator[tuple[str, int]]:
    for found in _CUED.finditer(lowered):
        before = _REST.match(text[max(found.start() - _LONGEST, 0) : found.start()][::-1])
        start = found.start() - (before.end() if before else 0)
        start += text[start - 1 : start + 1] in (r"\n", r"\t", r"\r")
        name = text[start : found.end()].rstrip(".-")
        if _VERDICT.match(text, start):
            continue
        if len(name) <= _LONGEST and tells(name):
            yield name, start


@lru_cache(maxsize=4096)
def tells(name: str) -> Tells:
    words = " ".join(_WORD.findall(name)).lower()
    if _ORDINARY.search(words):
        # `--with-password x` and `use_token: x` mostly hold a switch, but not always.
        return Tells.KEY if words.endswith("password") else Tells.NOTHING
    if _PASSWORD.search(words) or _SHOUTED.search(name):
        return Tells.PASSWORD
    if _TOKEN.search(words) or (_WITHIN.search(words) and not _ABOUT.search(words)):
        return Tells.TOKEN
    return Tells.KEY if _KEY.search(words) else Tells.NOTHING
