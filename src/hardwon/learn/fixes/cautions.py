"""What a user should know before following a remedy."""

import re
from collections.abc import Sequence

from hardwon.model.fixes import Caution
from hardwon.model.lessons import Action, Symptom

_DESTRUCTIVE = re.compile(
    r"""(?<![\w.-])(?: (?:rm|rmdir|shred|unlink|truncate|dd|mkfs\S{0,9}|dropdb|dropuser|kill|pkill|killall)[ ]
    | git[ ](?:-C[ ]\S{1,200}[ ])?
      (?: reset[ ]--hard | clean[ ] | checkout[ ](?:-f|--force|(?:\S{1,200}[ ])?--[ ]|\.) | restore[ ](?!--staged)
        | push[ ].{0,200}(?:--force|-f\b|--delete|[ ]\+) | branch[ ]-[dD] | tag[ ]-[df] | stash[ ](?:drop|clear)
        | filter- )
    | (?:hg|svn)[ ](?:revert|strip) | drop[ ](?:table|database|schema|index|column|user|role) | delete[ ]from
    | (?<=[ ])(?:delete|del|destroy|prune|purge|flush|uninstall)(?:[ ]|$) | flush(?:all|db) | db:(?:drop|reset)
    | --?delete\b | fuser[ ]-k | down[ ].{0,40}(?:-v|--volumes) | rmtree
    | (?:delete|cancel|remove|drop)_\w{1,80}[ ]\{ )""",
    re.IGNORECASE | re.VERBOSE,
)
_BYPASSES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # a hook, a review or a validation is skipped
        r"--no-verify\b|--admin\b|\bgit commit (?:\S+ )?-n\b|\b(?:SKIP|HUSKY)=|core\.hooksPath[ =]/dev/null",
        r"--validate=false",
        # a certificate, a signature or a host key goes unchecked
        r"\bcurl\b.{0,200} -[a-z]{0,4}(?-i:k)[a-z]{0,4}\b|--insecure|--no-check-certificate|--trusted-host",
        r"ssl_?verify[ =]+false|SSL_NO_VERIFY|strict-ssl[ =]false|REJECT_UNAUTHORIZED=0|verify=False",
        r"StrictHostKeyChecking[ =]no|--skip-tls-verify|_create_unverified_context|--no-?gpg-?check",
        r"--allow-unauthenticated",
        # a protection is switched off
        r"chmod (?:-R )?(?:0?777|a\+rwx)|setenforce 0|--break-system-packages|--skip-grant-tables",
        r"^# ask to run it outside the sandbox",
        r"safe\.directory ['\"]?\*",
        # a check is silenced
        r"\|\| (?:true|:)|--exit-zero|# ?(?:noqa|type: ?ignore|nosec|pylint: ?disable)|eslint-disable",
        r"@ts-(?:ignore|nocheck)|// ?(?:nolint|#nosec)|#!?\[allow\(",
        r"rubocop:disable|shellcheck disable|@SuppressWarnings",
        # a test is weakened
        r"mark\.(?:skip|xfail)|unittest\.skip|\b(?:it|test|describe)\.skip|--deselect|skip-?Tests|test\.skip",
        r"-k ['\"]not |--passWithNoTests|fail[-_]under[ =]+0|\bassert True\b|/assert.{0,80}/d\b",
    )
)
_TRANSIENT = re.compile(
    r"(?i)timed? ?out|temporar|try again|connection (?:reset|aborted|closed)|ECONNRESET|EAI_AGAIN|rate.?limit"
    r"|too many requests|\b(?:429|50[234])\b|unavailable|deadlock|broken pipe"
)


def is_destructive(step: str) -> bool:
    return not step.startswith("#") and _DESTRUCTIVE.search(step[:4000]) is not None


def looks_transient(error: str) -> bool:
    return _TRANSIENT.search(error) is not None


def cautions_of(actions: Sequence[Action], symptom: Symptom, successes: int, bypasses: Sequence[str]) -> list[Caution]:
    cautions: list[Caution] = []
    if any(is_destructive(action.text) for action in actions):
        cautions.append("destructive")
    if any(_bypasses(action, symptom.command, bypasses) for action in actions):
        cautions.append("bypass")
    if successes == 1 and looks_transient(symptom.error):
        cautions.append("transient")
    return cautions


def _bypasses(action: Action, failed: str, extra: Sequence[str]) -> bool:
    """A bypass that the failed command or the edited line had already is not the fix's doing."""
    text = action.text[:4000]
    replaced = text.partition("` with `")[0] if text.startswith("#") and "` with `" in text else ""
    built_in = any(pattern.search(text) and not pattern.search(f"{failed}\n{replaced}") for pattern in _BYPASSES)
    return built_in or any(piece in text and piece not in failed for piece in extra)
