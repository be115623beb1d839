"""Decide whether a fix is trusted enough to answer an error, and to be told before anyone has asked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hardwon.learn.advice.choices import holds_a_choice
from hardwon.learn.advice.fit import Fit
from hardwon.learn.commands.tools import split_call_text
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.actions import written_actions
from hardwon.learn.fixes.standing import was_tried
from hardwon.learn.rules import Table
from hardwon.learn.trust import AGREEING, RECURRING
from hardwon.model.fixes import Authored, KnownFix, Standing
from hardwon.model.occurrences import Miss, Symptom


class Offer(NamedTuple):
    fix: KnownFix
    fit: Fit
    asked: Symptom
    misses: Sequence[Miss]


ANSWER: Table[Offer, bool] = Table("answer", True, "A run confirmed it, and the error points at what it does.")
BRIEF: Table[KnownFix, Literal["never", "standing", "any"]] = Table("brief", "never", "One log is not enough.")


def is_a_persons(authored: Authored) -> bool:
    return not authored.suggested and (authored.steps is not None or authored.status == "active")


def is_in_doubt(standing: Standing, authored: Authored) -> bool:
    """It answers no error until another run or a person agrees."""
    return bool(standing.doubt) and _has_only_a_log(standing, authored)


def _has_only_a_log(standing: Standing, authored: Authored) -> bool:
    return not (is_a_persons(authored) or standing.is_demonstrated or standing.successes >= AGREEING)


@ANSWER.rule(
    False,
    fires="retired: ./app ✗ error: redis is down → docker start redis → ./app ? ./app ✗ error: redis is down",
    spares="./app ✗ error: redis is down → docker start redis → ./app ? ./app ✗ error: redis is down",
)
def is_not_active(offer: Offer) -> bool:
    """It is proposed or retired. `mem show ID` says which, and `mem edit ID --status active` approves it."""
    return offer.fix.standing.status != "active"


@ANSWER.rule(
    False,
    fires="./a ✗ no dir 'out' → mkdir out → ./a ✗ no dir 'in' → mkdir in → ./a ✗ no dir 'in' ? ./a ✗ no dir 'in'",
    spares="./a ✗ no dir 'out' → mkdir out → ./a ✗ no dir 'in' ? ./a ✗ no dir 'in'",
)
def has_failed_here(offer: Offer) -> bool:
    """A run has tried these steps on this very error, in vain."""
    steps = written_actions(offer.fit.steps, offer.asked) if offer.fit.tier == 2 and offer.misses else ()
    return any(was_tried(steps, miss) for miss in offer.misses)


@ANSWER.rule(
    True,
    fires="2 times: log: ./app ✗ error: redis is down → touch ready → ./app ? ./app ✗ error: redis is down",
    spares="log: ./app ✗ error: redis is down → touch ready → ./app ? ./app ✗ error: redis is down",
)
def is_vouched_for(offer: Offer) -> bool:
    """A person wrote or approved it, or independent runs agree."""
    return is_a_persons(offer.fix.authored) or offer.fix.standing.successes >= AGREEING


@ANSWER.rule(
    False,
    fires="log: ./app ✗ Build failed → export CI=1 → ./app ? ./app ✗ Build failed",
    spares="./app ✗ Build failed → export CI=1 → ./app ? ./app ✗ Build failed",
)
def error_names_nothing(offer: Offer) -> bool:
    """Any fault can end in these words, so one run's cure is no guide."""
    standing = offer.fix.standing
    is_plain = standing.is_demonstrated and not any(action.kind == "correction" for action in standing.actions)
    return standing.symptom.vague and not (is_plain or "example" in offer.fit.cautions)


@ANSWER.rule(
    False,
    fires="log: ./app ✗ error: redis is down → touch ready → ./app ? ./app ✗ error: redis is down",
    spares="log: ./app ✗ error: redis is down → systemctl start redis → ./app ? ./app ✗ error: redis is down",
)
def rests_on_one_log(offer: Offer) -> bool:
    """One agent's log alone speaks for it, with a doubt. It takes another run, or `mem edit ID --status active`."""
    known = offer.fix.standing, offer.fix.authored
    return is_in_doubt(*known) or ("example" in offer.fit.cautions and _has_only_a_log(*known))


@BRIEF.rule(
    "any",
    fires="approved: ./app ✗ error: redis is down → docker start redis → ./app",
    spares="log: ./app ✗ error: redis is down → docker start redis → ./app",
)
def is_a_persons_word(fix: KnownFix) -> bool:
    """A person wrote or approved it."""
    return is_a_persons(fix.authored)


@BRIEF.rule(
    "standing",
    fires="3 times: log: lint ✗ a.go:3: should be i++ (revive)\ni += 1 → edit a.go: i += 1 => i++ → lint",
    spares="2 times: log: lint ✗ a.go:3: should be i++ (revive)\ni += 1 → edit a.go: i += 1 => i++ → lint",
)
def linter_keeps_finding(fix: KnownFix) -> object:
    """Conversation after conversation breaks this rule of the linter's, and it can be kept from the start."""
    return read_finding(fix.standing.symptom.error) and fix.standing.runs >= RECURRING


@BRIEF.rule(
    "never",
    fires="./app ✗ error: bad port → edit app.toml: port = 0 => port = 80 → ./app",
    spares="./app ✗ error: bad port → export PORT=80 → ./app",
)
def suits_one_case(fix: KnownFix) -> bool:
    """An edit, a call with one request's data, or one run's choice is of no use until its error is met."""
    standing = fix.standing
    is_choice = standing.runs < AGREEING and any(holds_a_choice(one, standing.symptom) for one in standing.actions)
    sends_its_data = any(one.kind == "correction" and split_call_text(one.text) for one in standing.actions)
    sends_its_data |= any(one.call and one.call.arguments for one in standing.actions)
    return is_choice or sends_its_data or any(action.kind == "edit" for action in standing.actions)


@BRIEF.rule(
    "any",
    fires="./app ✗ error: redis is down → docker start redis → ./app",
    spares="log: ./app ✗ error: redis is down → docker start redis → ./app",
)
def is_a_demonstration(fix: KnownFix) -> bool:
    """Someone sent the run to show how it is done."""
    return fix.standing.is_demonstrated


@BRIEF.rule(
    "any",
    fires="2 times: log: ./app ✗ error: redis is down → docker start redis → ./app",
    spares="log: ./app ✗ error: redis is down → docker start redis → ./app",
)
def runs_agree(fix: KnownFix) -> bool:
    """Independent runs agree. What the error itself would say is worth telling only if it keeps coming back."""
    standing = fix.standing
    return (
        standing.successes >= (RECURRING if standing.is_obvious else AGREEING)
        and standing.successes > standing.failures
    )
