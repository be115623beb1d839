"""One lesson in other words, its reversal, and another lesson that only looks like it."""

import pytest

from hardwon.lessons.comparing import relation, says_already
from hardwon.lessons.instructions import rules_in
from hardwon.recall.embedding import Embedder
from hardwon.service.lessons.meanings import Meanings
from hardwon.settings import Settings

SAME_WORDS = [
    ("Use pnpm, not npm.", "Never use npm here, always pnpm."),
    ("Never push to main.", "Don't push directly to the main branch."),
    ("Always run the linter before committing.", "Run the linter before you commit."),
    ("Don't forget the changelog.", "Always update the changelog."),
    ("Always use pnpm.", "We use pnpm here, not npm."),
    ("We are in beta, so only patch releases.", "Only patch releases while we are in beta."),
    ("Never commit without asking.", "Do not commit unless asked."),
]
SAME_MEANING = [
    ("Write commit messages in English.", "Commit messages should always be in English."),
    ("Never edit generated files by hand.", "Don't manually modify generated files."),
    ("Always run the tests before you push.", "Never push without running the tests."),
    ("Keep pull requests small.", "Always keep your pull requests short and small."),
    ("We are in beta, so only patch releases.", "Always bump only the patch version, we are still in beta."),
]
REVERSALS = [
    ("Use pnpm, not npm.", "Use npm instead of pnpm."),
    ("Always squash merges.", "Never squash merges."),
    ("Use tabs for indentation.", "Use spaces for indentation."),
    ("Always use yarn.", "Stop using yarn, use bun."),
    ("Always use British spelling.", "Use American spelling."),
    ("Never use mocks in tests.", "Use mocks in tests."),
]
APART = [
    ("Never push to main.", "Never push to release."),
    ("Never use npm.", "Never use yarn."),
    ("Always run the linter before committing.", "Always run the tests before committing."),
    ("Use Python 3.11 for scripts.", "Use Python 3.12 for the server."),
    ("Never commit secrets.", "Always commit the lock file."),
    ("Never push to main.", "Always rebase on main."),
    ("Never push to main.", "Always push to a feature branch."),
    ("Never delete branches with `git branch -D`.", "Never delete tags."),
    ("Use pytest for tests.", "Never use sleep in tests."),
    ("Never edit the lock file.", "Never edit the config file."),
    ("Always add tests.", "Always add type hints."),
]


def no_model(one, other):
    return None


@pytest.fixture(scope="module")
def closeness(downloaded_model):
    meanings = Meanings(Embedder(Settings.read(embedding_model=downloaded_model)))
    meanings.warm()
    return meanings.closeness


CASES = [
    (*pair, told) for pairs, told in ((SAME_WORDS, "same"), (REVERSALS, "reversal"), (APART, None)) for pair in pairs
]


@pytest.mark.parametrize(("one", "other", "told"), CASES)
def test_the_words_alone_tell_the_clear_cases(one, other, told):
    assert relation(one, other, no_model) == relation(other, one, no_model) == told


@pytest.mark.parametrize(("one", "other", "told"), [*CASES, *((*pair, "same") for pair in SAME_MEANING)])
def test_the_model_adds_paraphrases_and_no_wrong_merge(one, other, told, closeness):
    assert relation(one, other, closeness) == relation(other, one, closeness) == told


def test_a_written_rule_covers_a_lesson_that_says_less():
    rules = rules_in(
        "\ufeff# Git\r\n\r\n- **Never** push to main, since\r\n  deploys follow it.\r\n```\r\nnever run it\r\n```"
    )

    assert rules == ["Never push to main, since deploys follow it."]
    assert says_already(rules[0], "Do not push to main.", no_model)
    assert not says_already(rules[0], "Push to main.", no_model)
    assert not says_already(rules[0], "Do not push tags.", no_model)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Always run the tests before you push.", "Always run the tests after you push."),
        ("Always convert dollars to cents.", "Always convert cents to dollars."),
        ("Always lint before you test.", "Always test before you lint."),
        ("Never push to main.", "Never push to main without a review."),
    ],
)
def test_the_same_words_the_other_way_round_or_with_an_exception_are_another_lesson(one, other, closeness):
    assert relation(one, other, closeness) is None
    assert not says_already(other, one, closeness)


def test_a_list_under_never_forbids_its_items():
    rules = rules_in("## Don'ts\n\n1. Edit generated files\n- Never push tags\n\n## Do\n- Squash merges")
    assert rules == ["Never edit generated files", "Never push tags", "Squash merges"]


def test_a_rule_that_is_commented_out_is_none():
    assert rules_in("<!--\nNever push tags.\n-->\nSquash merges.") == ["Squash merges."]
