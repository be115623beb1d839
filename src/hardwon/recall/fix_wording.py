"""What tiers and briefs both say of a fix."""

from hardwon.learn import written_remedy
from hardwon.model.fixes import Caution, KnownFix

WARNINGS: dict[Caution, str] = {
    "destructive": "Destructive: check what it removes or stops before you run it.",
    "bypass": "Bypass: it switches a check off and leaves the cause.",
    "transient": "This error may pass by itself, so one success proves little.",
    "unverified_package": "Only the error names this package: check that it is the right one, and not a local module.",
    "example": "Only an example: that run did this for its own code and task. Do the like for yours.",
}


def is_general(fix: KnownFix) -> bool:
    """Two runs took these very steps, or a person wrote them. Who reports a success may have changed them."""
    return fix.standing.runs > 1 or fix.authored.steps is not None


def is_edited(fix: KnownFix) -> bool:
    """A person changed its steps, so its record is not theirs alone."""
    return bool(fix.authored.steps) and written_remedy(fix.authored.steps or (), fix.standing.symptom) != fix.remedy
