"""Credentials that their issuer's prefix or shape gives away, wherever they stand."""

import re
from collections.abc import Iterator
from functools import cache
from os.path import commonprefix

from hardwon.redaction import values
from hardwon.redaction.text import WORD_START, Span, Text, any_of, pattern

# After one of these, a long run that looks generated is a credential.
PREFIXES = {
    "Hardwon": "hwk_",
    "Code hosts": "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- glcbt- glft- glffct- glimt- glagent- "
    "gloas- glsoat- GR1348941 ATATT ATCTT ATBB BBDC- sgp_",
    "Registries": "npm_ pypi-Ag rubygems_ CLOJARS_ dckr_pat_ dckr_oat_ AKCp cmVmdGtu oy2",
    "Models": "sk- hf_ api_org_ gsk_ pplx- xai- r8_ nvapi- csk- fw_ tvly- pcsk_ lsv2_ wandb_v1_ ABSK bedrock-api-key-",
    "Clouds": "AIza ya29. GOCSPX- 1//0 dop_v1_ doo_v1_ dor_v1_ HRKU- fo1_ fm1a_ fm1r_ fm2_ LTAI tk-us- nfp_ rnd_ vcp_ "
    "tskey- sha256~ IQoJb3JpZ2lu FwoGZXIvYXdz",
    "Data": "dapi pscale_tkn_ pscale_pw_ pscale_oauth_ sbp_ sb_secret_ npg_ AVNS_ pnu_",
    "Vaults": "hvs. hvb. hvr. ops_eyJ AGE-SECRET-KEY-1 dp.pt. dp.st. dp.sa. dp.ct. pul-",
    "Builds": "CCIPAT_ bkua_ bkct_ squ_ sqp_ sqa_ ico- PMAK- rdme_ sm_pat_ sm_aat_ sm_sat_",
    "Monitoring": "glc_ glsa_ eyJrIjoi sntrys_ sntryu_ dt0c01. NRAK- NRII- phx_",
    "Payments": "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ sq0atp- sq0csp- EAAA shpat_ "
    "shpca_ shppa_ shpss_ FLWSECK- FLWSECK_TEST- duffel_live_ duffel_test_ shippo_live_ shippo_test_ EZAK EZTK",
    "Messages": "xoxa- xoxb- xoxc- xoxd- xoxe- xoxe. xoxo- xoxp- xoxr- xoxs- xapp- SG. xkeysib- xsmtpsib- EAAM EAAC",
    "Work": "lin_api_ lin_oauth_ ntn_ figd_ pat-na1- pat-eu1- p8e- fio-u- s-s4t2ud- s-s4t2af- sl.u. sl.B",
}
# These have no prefix that is enough by itself. Each is looked for in a text that holds one of its cues.
SHAPES = {
    "AWS key id": ("akia asia abia acca", r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])"),
    "JWT": ("eyj", r"eyJ(?:(?<![\w-]eyJ)|(?<=\\[nt]eyJ)|(?<=%[23]\weyJ))[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]++)*+"),
    "Microsoft Entra": ("q~", r"(?<![~.-])[\w~.]{3}\dQ~[\w~.-]{31,34}+"),
    "Terraform Cloud": (".atlasv1.", r"[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{40,}+"),
    "Telegram": (":aa", r"\d{8,10}:AA[\w-]{30,}+"),
    "1Password": ("a3-", r"A3-[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}+){4,5}+"),
    "Airtable": ("pat", r"pat[A-Za-z0-9]{14}\.[a-f0-9]{64}"),
    "Harness": ("pat. sat.", r"[ps]at\.[\w-]{22}\.\w{24}\.\w{20}"),
    "Cloudflare": ("v1.0-", r"v1\.0-[a-f0-9]{24}-[a-f0-9]{100,}+"),
    "Mailgun": ("key-", r"key-(?<!-key-)[a-f0-9]{32}(?![\w-])"),
    "Mailchimp": (" ".join(f"-us{digit}" for digit in range(1, 10)), r"[a-f0-9]{32}-us\d{1,2}(?![\w-])"),
    "Twilio": ("sk", r"SK[a-f0-9]{32}\b"),
    "Octopus": ("api-", r"API-[A-Z0-9]{26,32}+\b"),
    "MaxMind": ("_mmk", r"[A-Za-z0-9]{6}_[A-Za-z0-9]{29}_mmk"),
    "Kubernetes node": ("::server: ::node:", r"K10[a-f0-9]{64}::\w++:\w++"),
    "A password's hash": (
        "$2 $1$ $5$ $6$ $y$ $apr1$ $argon2 pbkdf2 scram-sha-256$",
        r"(?:\$(?:2[abxy]|[156y]|apr1|argon2i?d?)|pbkdf2_sha256|SCRAM-SHA-256(?=\$\d))\$[\w./+=,$]{4,200}+(?:(?<=\d{4}):[\w/+=$:]++)?"
        r"(?<=[\w./+=]{16})",
    ),
}
_RUN = re.compile(r"[\w-]{12,}+(?:\.[\w-]{6,}+)*+|[\w-]{1,11}+(?:\.[\w-]{6,}+)++", re.ASCII)
_BASE64_RUN = re.compile(r"[\w+/%-]{20,}+=*+", re.ASCII)
_IN_BASE64 = ("ABSK", "IQoJ", "FwoG", "fm", "ops_", "glc_", "eyJr", "sntrys_", "bedrock", "whsec_", "xoxd-", "ATATT")
_PART = re.compile(r"[A-Za-z0-9]{12,}")


def find(text: Text) -> Iterator[Span]:
    whole, at = text.whole, 0
    while found := _prefixes().search(whole, at):
        at = found.end()
        if (
            not pattern(WORD_START).match(whole, found.start())
            or whole[found.start() - 1 : found.start() + 3] == "-sk-"
        ):
            continue
        if run := (_BASE64_RUN if found[0].startswith(_IN_BASE64) else _RUN).match(whole, at):
            at = run.end()
            if _is_issued(found[0], run[0]) and whole[found.start() - 1 : found.start()] != "+":
                yield found.start(), at
    for shared, cues, shape in _shapes():
        if shared in text.lowered and text.holds(*cues):
            spans = (found.span() for found in pattern(shape).finditer(whole))
            yield from (span for span in spans if pattern(WORD_START).match(whole, span[0]))


def _is_issued(prefix: str, rest: str) -> bool:
    """Names such as `sk-learn-examples-2024` and `npm_config_cache` have no long unbroken part that looks generated."""
    if prefix[-1].isalnum() and len(rest) < 20:
        return False
    if len(prefix) > 3 and len(rest) >= 30 and rest.isalnum() and not prefix[-1].isalnum():
        return True
    parts = _PART.findall(rest[:200])
    return values.is_random(rest, 12) or any(values.is_random(part, 12) or _is_counted(part) for part in parts)


def _is_counted(part: str) -> bool:
    return len(part) >= 20 and sum(map(str.isdigit, part)) >= 3


@cache
def _shapes() -> list[tuple[str, list[str], str]]:
    """Each with what all its cues begin with, so that one search can stand for many."""
    return [(commonprefix(cues.split()), cues.split(), shape) for cues, shape in SHAPES.values()]  # noqa: RUF071


@cache
def _prefixes() -> re.Pattern[str]:
    return re.compile(any_of(sorted(" ".join(PREFIXES.values()).split(), key=len, reverse=True)))
