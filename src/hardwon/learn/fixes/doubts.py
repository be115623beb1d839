"""Some fixes need more than one agent's log before they are offered: another run, or a person's word."""

import re

from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.differences import respells
from hardwon.learn.fixes.teaching import Claim
from hardwon.learn.rules import Table
from hardwon.learn.words import is_file, mentions

_FEW_STEPS = 2
_FEW_WORDS = 6
_ONE_RUNS = re.compile(
    r"(?<![\w.:=-])(?:\d{3,}|(?=[a-f]*\d)[\da-f]{7,}[\da-f-]*)(?![\w.])|/tmp/[\w.-]+|/(?:Users|home)/\w+"
)

DOUBT: Table[Claim, bool] = Table("doubt", False, "The error itself points at what was done.")


@DOUBT.rule(
    False,
    fires='ship {"unit": "kilo"} ✗ Error: unknown unit kilo → ship {"unit": "kg"}',
    spares='ship {"unit": "kilo"} ✗ Error: too heavy → ship {"unit": "kg"}',
)
def mends_what_was_rejected(claim: Claim) -> bool:
    """A tool's call changed in just the arguments that its error speaks of."""
    return bool(claim.origins) and not claim.calls and all(one.is_evident for one in claim.origins)


@DOUBT.rule(
    True,
    fires="./app ✗ error: redis is down → touch ready → ./app",
    spares="./app ✗ error: redis is down → systemctl start redis → ./app",
)
def is_a_guess(claim: Claim) -> bool:
    """Nothing ties the fix to the error but that it came before the success."""
    return claim.credit.guessed


@DOUBT.rule(
    True,
    fires="./app ✗ error: bad timeout → edit app.py: timeout = 0 => timeout = 9 → ./app",
    spares="./app ✗ error: bad timeout → edit app.toml: timeout = 0 => timeout = 9 → ./app",
)
def edits_code(claim: Claim) -> object:
    """Code that is mended stays mended, so when the error comes again it has another cause."""
    return claim.edits and not read_finding(claim.symptom.error)


@DOUBT.rule(
    True,
    fires="./app ✗ error: missing css, img, fonts → mkdir css → mkdir img → mkdir fonts → ./app",
    spares="./app ✗ error: missing css, img → mkdir css → mkdir img → ./app",
)
def takes_several_steps(claim: Claim) -> bool:
    """Some of them are likely to be that run's other work."""
    return len(claim.calls) > _FEW_STEPS


@DOUBT.rule(
    True,
    fires="./app ✗ error: --env is required → ./app --env=dev --color --lean --fast --wait --zip --ipv4",
    spares="./app ✗ error: --env is required → ./app --env=dev",
)
def rewrites_the_command(claim: Claim) -> bool:
    """So much of the command changed that the fix cannot be told from the rest."""
    return claim.credit.corrected and claim.failed.form != "edit" and claim.correction.size > _FEW_WORDS


@DOUBT.rule(
    True,
    fires="./load ✗ error: --from is required → ./load --from march.csv",
    spares="./load ✗ error: --from is required, as in march.csv → ./load --from march.csv",
)
def chooses_for_its_task(claim: Claim) -> bool:
    """The changed command has a new file, text or value that the output did not name."""
    change, retry = claim.correction, claim.credit.confirmation
    is_replaced = any(not word.startswith("-") for word in change.removed) or retry.call.verb != claim.failed.verb
    values = (word for word in change.added if not word.startswith(("-", "cd ")) and word not in retry.call.launcher)
    return claim.credit.corrected and any(
        word.lower() not in ("true", "false")
        and not mentions(claim.credit.clues.output, word)
        and not any(respells(old, word) for old in change.removed)
        for word in values
        if is_replaced or is_file(word) or "/" in word or " " in word or claim.failed.form == "api"
    )


@DOUBT.rule(
    True,
    fires="./app ✗ error: port in use → kill 4312 → ./app",
    spares="./app ✗ error: port in use → docker stop web → ./app",
)
def holds_a_passing_value(claim: Claim) -> bool:
    """A process id, a hash or a scratch path is gone by the next run."""
    texts = [call.text for call in claim.calls if not call.edit and call.program != "chmod" and call.form != "api"]
    texts += claim.correction.added if claim.credit.corrected else ()
    known = f"{claim.failed.text}\n{claim.symptom.error}\n{claim.credit.failure.step.cwd}"
    return any(
        value not in known or value.startswith("/tmp/") for text in texts for value in _ONE_RUNS.findall(text[:2000])
    )
