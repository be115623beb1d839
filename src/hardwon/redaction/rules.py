"""Where secrets stand in text: the rules, in the order in which they apply.

Every pattern is linear: a repeat is bounded, or it is possessive and cannot begin again inside what it has read.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from hardwon.redaction import values


@dataclass(frozen=True)
class Rule:
    name: str
    cues: tuple[str, ...]  # in lower case; a text that holds none of them is not searched
    pattern: str  # verbose; the last group that matches is the secret
    is_secret: Callable[[re.Match[str]], bool] = values.always

    def apply(self, text: str) -> str:
        return re.sub(self.pattern, self._replace, text, flags=re.VERBOSE | re.ASCII)

    def _replace(self, match: re.Match[str]) -> str:
        if not self.is_secret(match):
            return match[0]
        start, end = match.span(match.lastindex or 0)
        return match.string[match.start() : start] + values.REDACTED + match.string[end : match.end()]


# The start of a word, also after an escaped newline or tab.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))"
_QUOTE = r"""(?:\\{0,3}["'])"""
# A quote before a space or a lone bracket closes the string that the name stood in: input("Password: ").
_QUOTED = rf"""
    (?P<quote>{_QUOTE}) (?! \s | [),;:\]}}]++(?:[\s"'\\]|$) | \+[\w.]++\+ | \.format )
    (?P<quoted> (?:(?!(?P=quote))(?:\\.|[^\r\n]))++ ) (?P=quote)
"""
# Ends where the shell, a query string, a list or a call would end it; brackets that it opens belong to it.
_BARE = r"""
    (?P<bare> (?: [^\s"'`\\;&|,()<>\[\]{}] | [(\[{][^\s"'`\\;&|,()<>\[\]{}]*+[)\]}]? | \\[^\snrt"'\\]
                | [,)\]}<>](?=[\w!@\#%^*])(?![\w.-]{1,64}+[=:]) )++ )
"""
_VALUE = rf"(?: {_QUOTED} | (?:{_QUOTE}(?=\w))? {_BARE} )"
# The space between a command's words, which may go on in the next line.
_GAP = r"(?:[ \t]|\\\r?\n)++"
# Not the name of a container, or of a folder that is not a `bin`.
_PROGRAM = r"(?<!--name[ =])(?:(?<!/)|(?<=bin/)|(?<=\./))"
_BREAK = r"(?:\s|\\{1,4}[nr])"

_SECRET_WORDS = (
    *("password", "passwd", "passphrase", "pwd", "_pass", "-pass", ".pass", "secret", "token", "_auth"),
    *("credential", "credentials", "secret_key_base", "client-key-data"),
    *(
        f"{kind}{joint}key"
        for kind in ("api", "secret", "access", "private", "account", "signing", "encryption", "master", "license")
        for joint in ("", "_", "-")
    ),
)
_SECRET_CUES = ("pass", "pwd", "secret", "token", "_auth", "credential", "key")
_ENDS_AS_A_SECRET = "(?i:{})".format("|".join(f"(?<={re.escape(word)})" for word in _SECRET_WORDS))
_NOT_ABOUT_A_SECRET = "".join(
    f"(?<!_{word})" for word in ("ID", "NAME", "FILE", "PATH", "DIR", "URL", "URI", "ARN", "TYPE", "HEADER", "VERSION")
)


def _token(name: str, cues: tuple[str, ...], shape: str) -> Rule:
    """A credential that its issuer's prefix gives away."""
    return Rule(name, cues, rf"{_START}(?:{shape})")


def _option(name: str, programs: tuple[str, ...], option: str, value: str = _VALUE) -> Rule:
    """A short option that takes a password in these programs, and something else in others."""
    program = "|".join(programs)
    words = rf"""(?:{_GAP} (?!{program}) (?:[^\s;&|"'\\]|"[^"\n]{{0,500}}+"|'[^'\n]{{0,500}}+'){{1,300}}+ ){{0,40}}?"""
    cues = tuple(program.split(r"\ ")[0] for program in programs)
    return Rule(
        name,
        cues,
        rf"(?={program}){_PROGRAM}(?:{program})[\w-]{{0,12}}+ {words} {_GAP} (?:{option}) (?!-|\d++:\d) {value}",
        values.is_password,
    )


RULES = (
    # The lines of a PEM or PGP block, with real or escaped newlines. Without its END, as far as they look like a key.
    Rule(
        "private key",
        ("private key",),
        rf"""-----BEGIN\ [A-Z0-9 ]{{0,20}}PRIVATE\ KEY(?:\ BLOCK)?----- {_BREAK}*+
        ( (?=[\w+/]{{8}}|(?:Proc-Type|Version|Comment):)
          (?: (?:(?!-----)[\w+/=\s\\:,.-])+ (?<!\s)(?<!\\)(?<!\\[nr]) (?={_BREAK}{{0,80}}+-----END)
            | (?:{_BREAK}*+ (?:[A-Za-z0-9+/=]{{16,}}+ | (?:Proc-Type|DEK-Info|Version|Comment):[^\r\n\\"']*+))++
              (?:{_BREAK}[A-Za-z0-9+/=]++(?=\.\.\.|\Z))? ) )""",
    ),
    # What `tail` leaves of a key: whole lines of base64 above its END.
    Rule(
        "private key's tail",
        ("private key",),
        r"""(?m:^)( [A-Za-z0-9+/=]{16,}+ (?:\r?\n[A-Za-z0-9+/=]{16,}+)*+ (?:\r?\n[A-Za-z0-9+/=]++(?=\r?\n-----END))? )
        (?:\r?\n)? (?:-----END\ [A-Z0-9 ]{0,20}PRIVATE\ KEY)?""",
        values.closes_a_key,
    ),
    _token("Hardwon key", ("hwk_",), r"hwk_[A-Za-z0-9]{40,}+"),
    _token(
        "GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"(?:gh[pousr]|github_pat)_\w{20,}+"
    ),
    _token(
        "GitLab token",
        ("glpat-", "glrt-", "gldt-", "glptt-", "glcbt-"),
        r"gl(?:pat|rt|dt|ptt|cbt)-[\w-]{20,}+(?:\.\w++)*+",
    ),
    _token("AWS key id", ("akia", "asia"), r"A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])"),
    _token("Slack token", ("xox", "xapp-"), r"(?:xox[a-z]|xapp)-\d[A-Za-z0-9-]{9,}+"),
    Rule("Slack webhook", ("hooks.slack.com",), r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,}+)"),
    # Anthropic's keys begin sk-ant-. Names such as sk-learn-examples-2024 have no long unbroken part.
    _token(
        "OpenAI or Anthropic key",
        ("sk-",),
        r"(?<!-)sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{16}|[A-Za-z0-9]{20})[\w-]*+",
    ),
    _token("Google key", ("aiza", "ya29.", "gocspx-"), r"(?:AIza|ya29\.|GOCSPX-)[\w-]{20,}+(?:\.[\w-]{20,}+)*+"),
    _token("Stripe key", ("k_live_", "k_test_", "whsec_"), r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}+"),
    _token("npm token", ("npm_",), r"npm_[A-Za-z0-9]{30,}+"),
    _token("PyPI token", ("pypi-ag",), r"pypi-Ag[\w-]{30,}+"),
    _token("Hugging Face token", ("hf_",), r"hf_[A-Za-z0-9]{30,}+"),
    _token("Vault token", ("hvs.", "hvb."), r"hv[sb]\.[\w-]{24,}+"),
    _token("Docker Hub token", ("dckr_",), r"dckr_[po]at_[\w-]{20,}+"),
    _token("DigitalOcean token", ("_v1_",), r"do[por]_v1_[a-f0-9]{64}"),
    _token("Groq key", ("gsk_",), r"gsk_[A-Za-z0-9]{40,}+"),
    _token("SendGrid key", ("sg.",), r"SG\.[\w-]{22}\.[\w-]{40,}+"),
    _token("age key", ("age-secret-key-",), r"AGE-SECRET-KEY-1[A-Z0-9]{50,}+"),
    Rule("Discord webhook", ("/api/webhooks/",), r"discord(?:app)?\.com/api/webhooks/\d++/([\w-]{20,}+)"),
    Rule("Telegram token", ("api.telegram.org",), r"api\.telegram\.org/bot\d++:([\w-]{20,}+)"),
    _token("JWT", ("eyj",), r"(?<![_-])eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]++)*+"),
    # The password runs to the last @ before the path. The user and the host stay: they tell errors apart.
    Rule(
        "URL password",
        ("://",),
        r"""://[^\s:/"'`?\#]{0,256}+: (?!\d++[?\#,]) ([^\s/"'`]{1,2048}) @(?=[\w\[$%{/<])""",
        values.is_password,
    ),
    # A generated password with a slash breaks its URL, so it is the kind that errors quote. No port has a letter.
    Rule(
        "URL password with a slash",
        ("://",),
        r"""://[\w.-]{1,64}+: (?=\d*+[A-Za-z+]) ([\w+=-]{1,128}+/[\w+=/-]{0,128}+) (?<!/)@(?!sha\d)""",
        values.is_generated,
    ),
    # Go's MySQL driver: user:password@tcp(host)/db.
    Rule("DSN password", ("@tcp(", "@unix("), r"""\w:([^\s:"'`]{1,256})@(?:tcp|unix)\(""", values.is_password),
    # A token in the user's place: https://TOKEN@host.
    Rule("URL token", ("://",), r"://([A-Za-z0-9_]{20,}+)(?::x-oauth-basic|:)?@", values.is_generated),
    # Signed links, and the keys of APIs that take them as `key`.
    Rule(
        "URL signature",
        ("sig=", "signature=", "key="),
        r"[?&](?i:sig|(?:x-amz-|x-goog-)?signature|key)=([\w%+=-]{20,}+)",
        values.is_generated,
    ),
    # The scheme stays.
    Rule(
        "Authorization header",
        ("authorization",),
        rf"""(?i:authorization) {_QUOTE}?\]?[ \t]{{0,8}}[:=][ \t]{{0,8}} {_QUOTE}?
        (?P<scheme>(?i:bearer|basic|token|apikey|negotiate|ntlm|bot)[ ]{{1,8}}+)?+ {_BARE}""",
        values.is_header_value,
    ),
    Rule(
        "API key header",
        ("apikey", "-key", "-token"),
        rf"""(?i:apikey|api-key|private-token|x-[a-z-]{{1,24}}-(?:key|token)): (?P<scheme>[ \t]{{0,8}}+) {_BARE}""",
        values.is_header_value,
    ),
    # All of a request's cookies. Of one that is being set, the attributes go too.
    Rule(
        "cookie",
        ("cookie",),
        rf"""(?i:cookie{_QUOTE}?:[ \t]{{0,8}}|--cookie[ =]) {_QUOTE}? [\w.-]{{1,64}}+=
        ([^\s;"'\\]++ (?:;[ ]?[\w.-]++=[^\s;"'\\]*+)*+)""",
        values.is_password,
    ),
    Rule("bearer token", ("bearer ",), r"(?i:\bbearer)[ ]{1,8}+([\w~+/=-]++(?:\.[\w~+/=-]++)*+)", values.is_generated),
    # CREATE ROLE ... PASSWORD 'x', IDENTIFIED [WITH plugin] BY 'x', PASSWORD('x').
    Rule(
        "SQL password",
        ("password", "identified"),
        rf"""(?: \bPASSWORD[ (] | \b(?i:(?:with|encrypted|login|(?:user|role)\ \S{{1,64}}+)\ password)[ ]
              | \b(?i:identified\ (?:with\ \w{{1,40}}+\ )?by)[ ] ) [ ]{{0,8}} {_QUOTED}""",
        values.is_password,
    ),
    Rule(
        "netrc password",
        ("machine ",),
        rf"\bmachine\ \S{{1,256}}+\s{{1,16}}login\ \S{{1,256}}+\s{{1,16}}password\ {_VALUE}",
        values.is_password,
    ),
    # -pass file:x and -pass env:X only say where the password is.
    Rule(
        "OpenSSL password",
        ("pass:",),
        rf"-pass(?:in|out|word)?[ =]{_QUOTE}?pass:{_VALUE}",
        values.is_password,
    ),
    # With a space after it, -p asks for the password and the next word is the database.
    _option("MySQL password", ("mysql", "mariadb"), r"-p"),
    _option("Redis password", ("redis-cli", "valkey-cli"), rf"(?:-a|--pass){_GAP}"),
    Rule("sshpass password", ("sshpass",), rf"sshpass{_GAP}(?:-v{_GAP})?-p[ \t]{{0,8}}+{_VALUE}", values.is_password),
    _option(
        "login password",
        (r"docker\ login", r"podman\ login", r"az\ login", r"oc\ login", "mongo", "twine"),
        rf"-p{_GAP}",
    ),
    _option("sqlcmd or zip password", ("sqlcmd", "unzip", "zip"), rf"-P{_GAP}"),
    _option("LDAP password", ("ldap",), rf"-w{_GAP}"),
    # echo x | docker login --password-stdin, echo x | sudo -S.
    Rule(
        "piped password",
        ("--password-stdin", "--with-token", "sudo -s"),
        rf"""\b(?:echo(?:\ -n)?|printf(?:\ {_QUOTE}?%s{_QUOTE}?)?)[ ] {_VALUE}
        (?= [ ]?\|[ ]? (?:sudo\ -S | [^|;&\n]{{0,300}}?--(?:password-stdin|with-token)) )""",
        values.is_password,
    ),
    _option(
        "curl user",
        ("curl",),
        rf"""(?:-[a-zA-Z]{{0,6}}u|-U|--user|--proxy-user) (?:=|{_GAP})? {_QUOTE}? [^\s:"']{{0,256}}+:""",
    ),
    # --password x, --api-key x, keytool's -storepass x. With `=` it is an assignment.
    Rule(
        "secret option",
        _SECRET_CUES,
        rf"""(?<![\w-]) (?!--(?:no|ask|with|use|show)-)
        (?P<name>--[\w-]{{1,64}}+{_ENDS_AS_A_SECRET}|--requirepass|-(?:store|key)pass) [ ] (?![-=]) {_VALUE}""",
        values.is_flag_value,
    ),
    # After a wider gap, a help text has its description: only the value can tell.
    Rule(
        "secret option, set apart",
        ("--",),
        rf"--(?<![\w-]--)[\w-]{{1,64}}+{_ENDS_AS_A_SECRET} {_GAP} (?![-=]) {_VALUE}",
        values.is_generated,
    ),
    # aws configure set aws_secret_access_key x, npm config set //host/:_authToken x, a Dockerfile's ENV API_KEY x.
    Rule(
        "secret setting",
        ("config set ", "configure set ", "env ", "setx "),
        rf"""(?:config(?:ure)?\ set|\bENV|\bsetx|\bsetenv)\ (?P<name>[\w./:-]{{1,200}}+){_ENDS_AS_A_SECRET}
        [ ] (?![-=]) {_VALUE}""",
        values.is_flag_value,
    ),
    # A name that ends in a secret word, in env, JSON, YAML, code, a query string or a connection string.
    Rule(
        "secret assignment",
        _SECRET_CUES,
        rf"""(?<![\w./-]) (?P<blame>(?i:unexpected|expected|invalid|illegal|unknown|unrecognized|bad)\ (?=\w++:))?
        (?P<name>[\w.-]++) (?=[ \t"'\\:=]) {_ENDS_AS_A_SECRET}
        (?P<sign> (?:{_QUOTE}\]?)? (?: =(?![=>~]) | [ \t]{{1,40}}+(?::?=|=>)[ \t]{{1,8}}+ | :[ \t]{{1,40}}+
                                     | :(?={_QUOTE}) )
                | {_QUOTE}[ ]?:[ ]? | :\ str\ =\  )
        {_VALUE}""",
        values.is_assigned,
    ),
    # A container's environment: `name: DB_PASSWORD`, then `value: x`.
    Rule(
        "name and value",
        ("value:", 'value"', "value'", "value\\"),
        rf"""name{_QUOTE}?:[ ]?{_QUOTE}? (?P<name>[\w.-]{{1,64}}+){_ENDS_AS_A_SECRET}
        {_QUOTE}?,? {_BREAK}{{0,80}}+ {_QUOTE}?value{_QUOTE}?:[ ]? {_VALUE}""",
        values.is_flag_value,
    ),
    # API_KEY_PROD=..., DBPASS=..., password:..., but not PASSWORD_FILE=... or TOKEN_TTL=3600s.
    Rule(
        "secret in a longer name",
        ("pass=", "password", "secret", "token", "api_key", "apikey"),
        rf"""(?=[PpSTA])
            (?: (?:PASSWORD|SECRET|TOKEN|API_?KEY) (?:\d{{1,3}}+|_[A-Z0-9_]{{1,40}}+) {_NOT_ABOUT_A_SECRET} =
              | (?<!BY)(?<!ASK)PASS= | (?<![\w/:])(?i:password): ) {_VALUE}""",
        values.is_generated,
    ),
    # The base64 of user:password in ~/.docker/config.json.
    Rule("Docker login", ('"auth',), rf'"auth{_QUOTE}:[ ]?{_QUOTE}([A-Za-z0-9+/]{{16,}}+=*+)', values.is_generated),
    # STRIPE_KEY=..., but not SORT_KEY=name: only the value can tell.
    Rule("generated key", ("_key=",), rf"[A-Z]_KEY={_QUOTE}?([A-Za-z0-9+/=_-]{{20,}}+)", values.is_generated),
    Rule(
        "XML element",
        ("password>", "passphrase>", "key>", "secret>", "token>"),
        rf"<(?P<name>[\w.:-]{{1,64}}+){_ENDS_AS_A_SECRET}>(?P<quoted>[^<\r\n]++)</",
        values.is_flag_value,
    ),
)
