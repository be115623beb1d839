"""Credit the steps that overcame an error."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.conventions import answer_to
from hardwon.learn.fixes.differences import difference
from hardwon.learn.fixes.episodes import Episode, Retry
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.fixes.progress import meets_the_same_check
from hardwon.learn.fixes.relevance import BEARS_ON, Change, Clues
from hardwon.learn.steps import Step
from hardwon.learn.words import mentions, terms
from hardwon.programs import program_name

_MAX_CANDIDATES = 40
_MAX_STEPS = 6
_MAX_FAILURES = 4
_SHARE_OF_BEST = 0.8
_RUNNERS = ("python", "-m", "npx")
_PUTS_INTO_EFFECT = re.compile(r"\b(?:reload|restart|source|install|sync|migrate|upgrade|update|dump-?autoload|lock)\b")
_MAKE_NOTHING = ("chmod", "chown", "chgrp", "rm", "rmdir", "kill", "pkill")
_VERBS = ("install", "add", "set", "create", "run", "config", "origin", "update")
_CONFINED = re.compile(
    r"(?i)not permitted|read-only file|no such host|resolve host|name resolution|network is unreach|sandbox|ENOTFOUND"
    r"|permission denied|error connecting|cannot find module providing"
)
_UNDOES = re.compile(r"git (?:checkout|restore)\b|rm ")


@dataclass(frozen=True)
class Credit:
    confirmation: Retry
    failure: Retry
    """The showing of the error that the fix is read against."""
    changes: tuple[Change, ...]
    corrected: bool
    """The confirming call, being changed, is part of the fix."""
    guessed: bool = False
    """Nothing ties the fix to the error, but that there was no other candidate."""
    leaves_sandbox: bool = False
    """All that it took was to run the command outside the agent's sandbox."""


def credit(episode: Episode, steps: Sequence[Step]) -> Credit | None:
    """By the closest retry that something explains."""
    credits = (_credit(episode, confirmation, steps) for confirmation in episode.confirmations)

    def closeness(found: Credit) -> tuple[bool, bool, Likeness]:
        retry = found.confirmation
        return retry.call.program == found.failure.call.program, not found.guessed, retry.likeness

    return max(filter(None, credits), key=closeness, default=None)


def changes_between(failure: Retry, retry: Retry, steps: Sequence[Step]) -> list[Change]:
    """The calls that may have changed something, leaving out those that the failed command made too."""
    routine = {call.text for call in failure.step.calls}
    changes = [Change(step, call) for step in steps[failure.index + 1 : retry.index] for call in step.completed]
    changes += [Change(retry.step, call) for call in retry.step.calls[: retry.step.calls.index(retry.call)]]
    return [
        change
        for change in changes[-10 * _MAX_CANDIDATES :]
        if change.call.effect in (Effect.CHANGE, Effect.UNKNOWN) and change.call.text not in routine
    ][-_MAX_CANDIDATES:]


def clues_of(episode: Episode, failure: Retry, retry: Retry, steps: Sequence[Step]) -> Clues:
    since = steps[max(episode.failures[0].index + 1, retry.index - _MAX_CANDIDATES) : retry.index]
    looks = [step for step in since if all(call.effect in (Effect.VIEW, Effect.QUERY) for call in step.calls)]
    looks = [step for step in looks if not step.failure]
    return Clues(failure.call, failure.step, episode.symptom.error, looks, "\n".join(step.remark for step in since))


def _credit(episode: Episode, confirmation: Retry, steps: Sequence[Step]) -> Credit | None:
    failures = episode.failures[-_MAX_FAILURES:]
    if failures[-1].call.form == "edit":
        return None if confirmation.failed else Credit(confirmation, failures[-1], (), corrected=True)
    if (
        confirmation.step.is_unconfined
        and not failures[-1].step.is_unconfined
        and _CONFINED.search(failures[-1].step.report.output[-20_000:])
    ):
        return None if confirmation.failed else Credit(confirmation, failures[-1], (), False, leaves_sandbox=True)
    finding = read_finding(episode.symptom.error)
    if finding and (edits := [one for one in changes_between(failures[-1], confirmation, steps) if one.call.edit]):
        answer = answer_to(finding, failures[-1].step, edits, confirmation.step)
        return Credit(confirmation, failures[-1], (answer,), corrected=False) if answer else None
    # A correction is read against the failed command that it differs least from.
    compared = episode.failures[-_MAX_CANDIDATES:]
    failure = min(reversed(compared), key=lambda earlier: difference(earlier.call, confirmation.call).size)
    clues = clues_of(episode, failure, confirmation, steps)
    if clues.changes_the_subject(confirmation.call):
        return None
    variants = {variant.call for variant in episode.confirmations if variant.likeness is Likeness.CLOSE}
    recent = _standing([c for c in changes_between(failures[-1], confirmation, steps) if c.call not in variants])
    recent = _since_the_same_check(episode, recent, clues)
    changes = _related(recent, clues)
    corrected = guessed = False
    if (
        failure.call is not confirmation.call
        and retry_of(failure.call, confirmation.call, clues.error).verdict < Likeness.SAME
    ):
        changes, corrected = _beside_correction(clues, confirmation.call, recent, changes)
        guessed = not changes and not clues.points_at(confirmation.call)
        if confirmation.failed and not corrected and confirmation.call.args != failure.call.args:
            return None  # with other arguments it may have stopped sooner
    if not changes and not corrected:
        plausible = [change for change in recent if clues.weigh(change) >= 0 or _is_last_resort(change, clues)]
        if not plausible or (confirmation.failed and len(plausible) > 1):
            return None
        changes, guessed = [max(reversed(plausible), key=clues.rank)], True
    earlier = [change for one, other in pairwise(failures) for change in changes_between(one, other, steps)]
    changes = _with_groundwork(changes, confirmation.call if corrected else None, earlier, recent, clues)
    most = _MAX_STEPS // 2 if confirmation.failed else _MAX_STEPS
    return Credit(confirmation, failure, tuple(changes), corrected, guessed) if len(changes) <= most else None


def _since_the_same_check(episode: Episode, candidates: list[Change], clues: Clues) -> list[Change]:
    """A change after which the same check refused in other words did not help, if a later one may have."""
    refusals = [one.step for one in episode.detours if meets_the_same_check(episode.failures[-1].step, one.step)]
    later = [change for change in candidates if refusals and change.step.position > refusals[0].position]
    return later if any(clues.weigh(change) >= 0 for change in later) else candidates


def _related(candidates: list[Change], clues: Clues) -> list[Change]:
    """The change that bears most on the error, and those that do so for a reason of their own."""
    weights = {change: clues.rank(change) for change in reversed(candidates)}
    related: list[Change] = []
    explained: set[str] = set()
    for change in sorted(weights, key=lambda change: -weights[change]):
        if (clues.weigh(change) if related else weights[change]) < BEARS_ON:
            continue
        adds_a_reason = change.is_evident and (clues.explains(change) - explained or clues.is_suggested(change.call))
        if not related or adds_a_reason or weights[change] >= _SHARE_OF_BEST * weights[related[0]]:
            related.append(change)
            explained |= clues.explains(change)
    return related


def _is_last_resort(change: Change, clues: Clues) -> bool:
    """An unfamiliar command that printed something may still have acted, if it is a script of the project's."""
    return not clues.is_housekeeping(change) and any("/" in word for word in change.call.launcher[-1:])


def _standing(changes: list[Change]) -> list[Change]:
    """Without the changes that a later one undid or made again."""
    standing: list[Change] = []
    for change in changes:
        call = change.call
        undone = [
            earlier
            for earlier in standing
            if _UNDOES.match(call.text) and earlier.call.writes and set(earlier.call.writes) <= set(call.operands)
        ]
        rewritten = [earlier for earlier in standing if earlier.call.text == call.text or _rewrites(call, earlier.call)]
        standing = [earlier for earlier in standing if earlier not in undone and earlier not in rewritten]
        if not undone:
            standing.append(change)
    return standing


def _rewrites(call: Call, earlier: Call) -> bool:
    return call.program == "cat" and call.edit is not None and earlier.writes == call.writes


def _beside_correction(
    clues: Clues, corrected: Call, candidates: list[Change], related: list[Change]
) -> tuple[list[Change], bool]:
    """The command was changed too. Returns the changes to credit, and whether to credit the correction."""
    change = difference(clues.failed, corrected)
    words = [*change.added, *change.removed]
    is_respelling = bool(words) and all(program_name(word) in (clues.failed.program, *_RUNNERS) for word in words)
    is_blamed = any(mentions(clues.error, word) for word in change.removed)
    if is_respelling and not is_blamed and any(clues.weigh(other) >= 0 for other in candidates):
        return related, any("/" in word for word in change.added)
    siblings = {other for other in related if corrected.form == "api" and other.call.program == corrected.program}
    related = [other for other in related if other.is_evident and other not in siblings]
    naming = [other for other in related if clues.explains(other)]
    uses_a_change = any(terms(" ".join(change.added)) & other.call.terms - clues.failed.terms for other in related)
    if clues.points_at(corrected) or uses_a_change:
        return naming, True
    if naming:
        return related, any("=" in word for word in change.added if word in corrected.launcher)
    is_substantial = any(word.startswith("-") or "=" in word for word in change.added)
    return [other for other in related if not is_substantial or clues.weigh(other) >= 2 * BEARS_ON], True


def _with_groundwork(
    changes: list[Change], correction: Call | None, earlier: list[Change], recent: list[Change], clues: Clues
) -> list[Change]:
    """Add the steps that the credited ones build on, even from before the error's last showing."""
    credited = set(changes)
    for candidate in reversed([*earlier, *recent]):
        if candidate in credited or clues.is_housekeeping(candidate) or not candidate.is_evident:
            continue
        later = [change.call for change in credited if change.step.position >= candidate.step.position]
        if any(_builds_on(call, candidate, clues) for call in [*later, *([correction] if correction else [])]):
            credited.add(candidate)
    for candidate in recent:
        follows_an_edit = any(c.call.writes and c.step.position <= candidate.step.position for c in credited)
        if follows_an_edit and _takes_effect(candidate.call) and clues.weigh(candidate) >= 1:
            credited.add(candidate)
        if follows_an_edit and any(_puts_in_place(candidate.call, one.call, clues) for one in credited):
            credited.add(candidate)
        if any(_loads_what_it_installed(candidate, one) for one in credited):
            credited.add(candidate)
    return list(dict.fromkeys(change for change in [*earlier, *recent] if change in credited))


def _loads_what_it_installed(change: Change, installer: Change) -> bool:
    """An installer ends by saying which file to source, or which folder to put on the path."""
    if change.call.program not in ("source", ".", "export") or change.step.position <= installer.step.position:
        return False
    paths = re.findall(r"(?:/[\w.-]+){2,}", change.call.text[:500])
    said = installer.step.report.output[-2000:]
    return any(re.search(rf"{re.escape(path)}(?![\w/-])", said) for path in paths)


def _puts_in_place(call: Call, earlier: Call, clues: Clues) -> bool:
    """It moves what the earlier step wrote over a file of the failure's."""
    is_move = call.program in ("mv", "cp") and len(call.operands) == 2 and call.operands[0] in earlier.writes
    return is_move and basename(call.operands[1]) in clues.files


def _builds_on(call: Call, groundwork: Change, clues: Clues) -> bool:
    earlier = groundwork.call
    if call.text == earlier.text or (call.program == earlier.program and call.operands[:1] == earlier.operands[:1]):
        return False  # a second go at the same thing replaces the first
    if call.writes and call.writes == earlier.writes:
        return False
    if retry_of(clues.failed, earlier, clues.error).verdict > Likeness.NONE:
        return False
    if earlier.writes and _takes_effect(call):
        return clues.weigh(groundwork) >= BEARS_ON
    if earlier.program in _MAKE_NOTHING:
        return False
    made = earlier.writes or earlier.operands[-2:]
    used = [*call.launcher, *call.args, *call.writes, call.folder]
    new_names = [name for name in made if len(name) > 1 and name not in clues.failed.args and not name.isdigit()]
    return any(_uses(word, name) for name in new_names for word in used) and (
        earlier.program != call.program or bool(call.terms & earlier.terms - clues.failed.terms)
    )


def _uses(word: str, name: str) -> bool:
    name = name.removeprefix("./").rstrip("/")
    parts = re.split(r"[=: ]", word)
    return any(part == name or part.endswith(f"/{name}") or f"{name}/" in part for part in parts) and name not in _VERBS


def _takes_effect(call: Call) -> bool:
    """It makes the tool read its files again: a reload, or an install that names no package."""
    verb = _PUTS_INTO_EFFECT.search(call.text[:200])
    if not verb or call.writes:
        return False
    return verb[0] != "install" or call.operands[-1:] == ("install",) or "-r" in call.args or "." in call.args
