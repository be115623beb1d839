"""Formats that keep a secret in a fixed place, where no name need show it: URLs, headers, SQL, login files."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hardwon.redaction import values
from hardwon.redaction.text import BARE, BREAK, PREFIX, QUOTE, QUOTED, VALUE, Span, Text, last_group, pattern


def _is_password(value: str) -> bool:
    return not values.is_stand_in(value)


def _is_generated(value: str) -> bool:
    return values.is_literal(value) and values.is_generated(value, 8)


def _is_random(value: str) -> bool:
    return values.is_literal(value) and values.is_random(value)


class Place(NamedTuple):
    name: str
    cues: tuple[str, ...]
    """In lower case. A text that holds none of them is not searched."""
    pattern: str
    """Verbose. The last group that matches is the secret."""
    is_secret: Callable[[str], bool] = _is_password

    def find(self, whole: str) -> Iterator[Span]:
        spans = map(last_group, pattern(self.pattern).finditer(whole))
        return (span for span in spans if self.is_secret(whole[slice(*span)]))


_HEADER = rf"""{QUOTE}?\]? (?:[ \t]{{0,8}}(?:=>|[:=])|(?<=["']),|[ ](?=["'])) [ \t]{{0,8}} \[?b?{QUOTE}?"""
_ENDS = r"(?=[ \t]{0,40}(?:$|[\r\n\#,}\]\"']|\\[nr\"]))"
_SECOND = rf"""\( (?:[\w.]{{1,40}}+|{QUOTE}[^"'\n]{{0,200}}?{QUOTE}) ,[ ]? {QUOTED}"""

PLACES = (
    # The password runs to the last @ before the path. The user and the host stay: they tell errors apart.
    Place(
        "URL password",
        ("://", r":\/\/"),
        r""":(?://|\\/\\/)[^\s:/"'`?\#]{0,256}+: (?!\d++[?\#,]) ([^\s/"'`]{1,2048}) @(?=[\w\[$%{/<])""",
    ),
    # A generated password with a slash breaks its URL, so it is the kind that errors quote. No port has a letter.
    Place(
        "URL password with a slash",
        ("://",),
        r"://[\w.-]{1,64}+: (?=\d*+[A-Za-z+]) ([\w+=!\#$%&*^~-]{1,128}+/[\w+=/!\#$%&*^~-]{0,128}+) (?<!/)@(?!sha\d)",
        _is_generated,
    ),
    Place("URL within a URL", ("%3a%2f%2f",), r"(?i)%3A%2F%2F[\w.-]{0,64}+%3A((?:(?!%40|%2F)[\w%.~-]){1,256}+)%40"),
    Place("token as a URL's user", ("://",), r"://([A-Za-z0-9_-]{20,}+)(?::x-oauth-basic|:X?)?@", _is_generated),
    Place("Go's MySQL address", ("@tcp(", "@unix("), r""":(?<=\w:)([^\s:"'`]{1,256})@(?:tcp|unix)\("""),
    Place("Oracle's address", ("jdbc:oracle",), r"jdbc:oracle:\w++:\w++/([^\s@]{1,256}+)@"),
    Place(
        "login before a host",
        ("@",),
        r""":(?<=\w:)(?<!mailto:)([^\s:/"'`@<>()\[\],]{7,128}+)@[a-z\d][\w-]*+(?:\.[a-z\d][\w-]*+)*+:\d{2,5}\b""",
        values.is_password_like,
    ),
    Place(
        "signed link",
        ("sig=", "signature=", "key=", "code=", "appid=", "ticket="),
        r"[?&;](?i:sig|(?:x-amz-|x-goog-)?signature|key|code|appid|ticket)=([\w%+=/.~-]{16,}+)",
        _is_generated,
    ),
    Place(
        "link that lets one in",
        ("://",),
        r"""/(?:[a-z]{1,12}+[-_])?(?:reset|invit|verif|confirm|activat|magic|unlock|recover|token|secret|password|(?:web)?hook)
        [a-z_-]{0,20}+ (?:/[\w-]{1,12}+(?=/)){0,3} /([\w-]{20,}+)(?![\w-]|\.\w)""",
        lambda value: _is_random(value) and not values.is_id(value),
    ),
    Place(
        "webhook",
        ("hooks.slack.com", "/api/webhooks/", "api.telegram.org", "webhook.office.com", "hooks.zapier.com", "hc-ping"),
        r"""(?: hooks\.slack\.com/(?:services|workflows|triggers)/ | discord(?:app)?\.com/api/webhooks/\d++/
              | webhook\.office\.com/webhookb2/ | hooks\.zapier\.com/hooks/catch/ | hc-ping\.com/ ) ([\w/@-]{12,}+)
            | api\.telegram\.org/bot\d++:([\w-]{20,}+)""",
    ),
    # The scheme stays, whatever it is. "Authorization: Bearer token is missing" holds no secret.
    Place(
        "Authorization header",
        ("authorization",),
        rf"(?i:authorization) {_HEADER} (?:[A-Za-z][\w-]{{1,24}}+[ ]{{1,8}}+)? (?![a-zA-Z_]{{1,24}}=[^=\s]) {BARE}",
        lambda value: values.is_literal(value) and values.is_generated(value) and "(" not in value,
    ),
    Place(
        "plain word after a scheme",
        ("authorization",),
        rf"(?i:authorization) {_HEADER} (?i:bearer|basic|token|api-?key|negotiate|ntlm|bot)[ ]{{1,8}}+ {BARE} {_ENDS}",
        values.is_literal,
    ),
    Place(
        "signed header",
        ("signature=", "response="),
        r"""(?:Signature|response)="?([\w%+/=]{24,}+)""",
        _is_random,
    ),
    # All of a request's cookies. Of one that is being set, the attributes go too.
    Place(
        "cookie",
        ("cookie",),
        rf"""(?:(?i:cookie){_HEADER}|--cookie[ =]{QUOTE}?) [\w.-]{{1,64}}+=
        ([^\s;"'\\]++ (?:;[ ]?[\w.-]++=[^\s;"'\\]*+)*+)""",
    ),
    Place("cookie jar", ("\ttrue\t", "\tfalse\t"), r"\t(?:TRUE|FALSE)\t\d++\t[^\t\n]{1,200}+\t(\S++)", _is_generated),
    Place(
        "SQL password",
        ("password", "identified"),
        rf"""(?: \bPASSWORD[ (] | \b(?i:(?:with|encrypted|login|(?:user|role)\ \S{{1,64}}+)\ password)[ ]
              | \b(?i:identified\ (?:by|with\ \S{{1,40}}+\ (?:by|as)))[ ]
              | PASSWORD\ FOR\ \S{{1,100}}+\ = | PASSWORD[ ]?=[ ]?N )
            [ ]{{0,8}} {QUOTED}""",
    ),
    Place("Oracle's password", ("identified by",), r"(?i:identified\ by)\ ([\w#$]++)", _is_generated),
    Place(
        "netrc",
        ("login ",),
        rf"\b(?:machine\ \S{{1,256}}+|default)\s{PREFIX}login\ \S{{1,256}}+\s{PREFIX}password[ ]++{VALUE}",
    ),
    Place(
        "pgpass",
        (":543", ":643", ":*:"),
        r":(?:[56]43\d|\*):[\w*-]{1,64}+:[\w*.@-]{1,64}+:(\S{4,256}+)(?=\r?\n|$)",
    ),
    # -pass file:x and -pass env:X only say where the password is.
    Place("OpenSSL password", ("pass:",), rf"-pass(?:in|out|word)?[ =]{QUOTE}?pass:{VALUE}"),
    Place(
        "piped password",
        ("-stdin", "--with-token", "sudo -s", "secret", "passwd"),
        rf"""\b(?:echo(?:\ -n)?|printf(?:\ {QUOTE}?%s{QUOTE}?)?)[ ] {VALUE}
        (?= [ ]?\|[ ]? (?: sudo\ -S | (?:sudo\ )?chpasswd
                         | [^|;&\n]{{0,300}}?(?:--(?:password-stdin|with-token)|passwd\ --stdin
                                              |secrets?\ (?:create|set|put)) ) )""",
    ),
    Place(
        "login call",
        ("auth", "login(", "credential"),
        rf"(?:[aA]uth(?:=|:[ ])?|\.login|Credentials?|\.authenticate|PasswordAuthentication){_SECOND}",
        _is_generated,
    ),
    Place(
        "protocol's login",
        ("auth", "pass "),
        r"""(?:AUTH(?:\ PLAIN|\ LOGIN|\ XOAUTH2)?|"(?i:auth)"|>\ (?:auth|PASS))\ (?:"?[a-z]{1,20}+"?\ )?"?([^\s"]++)""",
        values.is_password_like,
    ),
    Place("JDBC login", ("getconnection(",), rf"getConnection\([^,\n]{{1,300}}+,[^,\n]{{1,100}}+,[ ]?{QUOTED}"),
    Place(
        "PowerShell's secure string",
        ("convertto-securestring",),
        rf"ConvertTo-SecureString\ (?:-\w++\ ){{0,3}}{QUOTED}",
    ),
    Place(
        "Windows login",
        ("/user:", "/add"),
        rf"(?i:net\ use\ [^\n]{{0,200}}?/user:|net\ user\ )\S{{1,100}}+\ {VALUE}",
        values.is_password_like,
    ),
    Place("ODBC's braces", ("pwd={", "password={"), r"(?i:;pwd|;password)=\{([^}\n]{6,200}+)\}", values.is_generated),
    Place("Redis user", (" on >", " on ~", "setuser"), r"(?i:user)\ \S{1,64}+(?:\ \S{1,40}+){0,5}?\ >(\S++)"),
    Place(
        "network device",
        ("secret ", "password ", "community "),
        r"(?:(?:secret|password)\ [05789]|snmp-server\ community)\ (\S++)",
        _is_generated,
    ),
    # The ids of agents' sessions and calls are random too, and end the ids of runs.
    Place(
        "line of a login file", (":",), r"(?m):(?<=\w:)(?!(?:ses|call|toolu)_)([^\s:]{8,100}+)\r?$", values.is_strong
    ),
    Place("key after AWS's key id", ("akia", "asia"), r"A[KS]IA[A-Z0-9]{16}\W{1,40}?([A-Za-z0-9+/]{40,}+=*+)"),
    Place(
        "value that a field marks as secret",
        ("sensitive", "securestring", 'secret": true', "secured"),
        rf"""(?: (?i:sensitive|secret|secured){QUOTE}?[ ]?[:=][ ]?true | SecureString ) [^{{}}]{{0,120}}?
        \b[vV]alue{QUOTE}?[ ]?[:=][ ]?{VALUE}""",
        values.is_literal,
    ),
    Place(
        "login under a host's name",
        ("bundle_",),
        r"""BUNDLE_[A-Z\d_]{1,100}+(?<=[A-Z])[=:][ ]?["']?[\w.@-]{1,64}+:([^\s"'/]{6,}+)""",
    ),
    Place("value to be masked", ("::add-mask::",), rf"::add-mask::{VALUE}", _is_generated),
    Place("Basic login", ("basic ",), r"\bBasic\ ([A-Za-z0-9+/]{12,}+=*+)", lambda value: values.is_random(value, 12)),
    Place("private part of a JWK", ('"kty',), rf'"(?:[dkpq]|d[pq]|qi){QUOTE}:[ ]?{QUOTE}([\w-]{{20,}}+)'),
)

_SECRET_DATA = rf"\b(?:data|stringData){QUOTE}?:[ ]?\{{?"
_ENTRY = rf""",?(?:{BREAK}{PREFIX})? {QUOTE}?(?!(?:kind|metadata|type|immutable|apiVersion)\b)
    [\w.-]{{1,253}}+{QUOTE}?:[ ]?{VALUE}"""


def find(text: Text) -> Iterator[Span]:
    for place in PLACES:
        if text.holds(*place.cues):
            yield from place.find(text.whole)
    if text.holds("secret") and re.search(r"""kind\\?"?: ?\\?"?Secret\b""", text.whole):
        yield from _kubernetes_data(text.whole)


def _kubernetes_data(whole: str) -> Iterator[Span]:
    """Every entry of a Secret is one, whatever its name."""
    at = 0
    while data := pattern(_SECRET_DATA).search(whole, at):
        at = data.end()
        while entry := pattern(_ENTRY).match(whole, at):
            at, value = entry.end(), whole[slice(*last_group(entry))]
            is_encoded = len(value) % 4 == 0 and re.fullmatch(r"[A-Za-z0-9+/]++=*+", value) and not value.islower()
            if values.is_password_like(value) or (is_encoded and len(value) > 7):
                yield last_group(entry)
