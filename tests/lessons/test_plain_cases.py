"""The lessons that rules find."""

from datetime import UTC, datetime

import pytest

from hardwon import Guard
from hardwon.lessons.finishing_steps import finishing_steps
from hardwon.lessons.guarding import guard_in
from hardwon.lessons.plain_cases import PLAIN, Sentence, plain_sayings
from hardwon.lessons.sentences import without_lead_in
from hardwon.lessons.turns import Turn


def turn(words, **fields):
    return Turn(0, datetime.now(UTC), words, **fields)


@pytest.mark.parametrize("rule", PLAIN.rules, ids=lambda rule: rule.name)
def test_a_rule_fires_on_its_example_and_spares_the_other(rule):
    fired, spared = (PLAIN.judge(Sentence(without_lead_in(one))).name for one in (rule.fires, rule.spares))
    assert fired == rule.name != spared


@pytest.mark.parametrize(
    ("words", "lesson"),
    [
        ("We are in beta, so only patch releases.", "We are in beta, so only patch releases."),
        ("Looks fine. Please remember that staging is shared", "Staging is shared."),
        ("Remember: use pnpm, not npm", "Use pnpm, not npm."),
        ("Remember this. Invoices are in cents.", "Invoices are in cents."),
        ("Invoices are in cents. Please remember that!", "Invoices are in cents."),
        ("No, never edit the lock file by hand!", "Never edit the lock file by hand."),
        ("ok and from now on sign your commits", "Sign your commits."),
        ("Write subjects in the imperative going forward.", "Write subjects in the imperative."),
        ("I\u2019ve told you not to touch vendor/", "Do not touch vendor/."),
        ("I didn't ask you to push", "Do not push unless asked."),
        ("Can you add to AGENTS.md that prices are integers?", "Prices are integers."),
        ("Whenever you add a route, update the spec", "Whenever you add a route, update the spec."),
        ("In this repo we use tabs", "In this repo we use tabs."),
        ("No, use pnpm instead of npm.", "Use pnpm instead of npm."),
        ("Don't add comments that repeat the code.", "Don't add comments that repeat the code."),
        ("let's mend this one, we always close cursors", "We always close cursors."),
        ("You should ALWAYS run the linter.", "You should ALWAYS run the linter."),
    ],
)
def test_a_plain_lesson_is_worded_and_quoted(words, lesson):
    [saying] = plain_sayings(turn(words))
    assert saying.statement == lesson
    assert saying.quote in words


@pytest.mark.parametrize(
    "words",
    [
        "Never mind, carry on",
        "It always fails on Fridays",
        "The handler should never return null",
        "I never noticed that",
        "Always the same error",
        "Always glad to help",
        "Thanks, always there when the build breaks",
        "The job hangs, never finishing its upload",
        "You never know with flaky tests",
        "We never shipped it",
        "Do we always need the cache?",
        "Don't push yet",
        "Don't commit anything for now",
        "Don't use that",
        "I don't remember which flag it was",
        "Remember when the queue broke?",
        "In the future we might split the service",
        "Can you add this to CLAUDE.md?",
        "Use a map instead of a list",
    ],
)
def test_an_ordinary_turn_is_no_lesson(words):
    assert list(plain_sayings(turn(words))) == []


def test_a_finishing_step_is_asked_for_after_edits():
    asked = "Nice. Could you add a changelog entry too?"
    assert [one.quote for one in finishing_steps(turn(asked, follows_edits=True))] == [asked[6:]]
    assert list(finishing_steps(turn(asked))) == []
    assert list(finishing_steps(turn("No need to add a changelog entry", follows_edits=True))) == []


@pytest.mark.parametrize(
    ("lesson", "guard"),
    [
        ("Never run `terraform apply`.", Guard(never="terraform apply")),
        ("Use pnpm, not npm.", Guard(never="npm", instead="pnpm")),
        ("Don't use `pip install`, use `uv add`.", Guard(never="pip install", instead="uv add")),
        ("Run `make test` instead of `pytest`.", Guard(never="pytest", instead="make test")),
        ("Never force-push.", Guard(never="git push --force")),
        ("Always run `make check` before committing.", Guard(before="git commit", require="make check")),
        ("Run `make build` before `make deploy`.", Guard(before="make deploy", require="make build")),
        ("Never run `terraform apply` without asking.", None),
        ("Never run `make clean` before `make docs`.", None),
        ("Use `Decimal`, not `float`.", None),
        ("Write the scripts in Go, not bash.", None),
        ("Always write tests.", None),
    ],
)
def test_a_guard_is_proposed_only_where_the_words_spell_one_out(lesson, guard):
    assert guard_in(lesson) == guard
