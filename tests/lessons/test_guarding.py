import pytest

from hardwon.lessons.guarding import guard_in
from hardwon.model.guards import Guard


@pytest.mark.parametrize(
    ("statement", "guard"),
    [
        ("Never use yarn here.", Guard(never="yarn")),
        ("Never use npm; use pnpm.", Guard(never="npm", instead="pnpm")),
        ("**Never** use `npm`; use *`pnpm`*.", Guard(never="npm", instead="pnpm")),
        ("In this repo, never use npm, because it breaks when two run.", Guard(never="npm")),
        ("Never run `git add *`.", Guard(never="git add *")),
        ("Never use `npm`, and don't use `yarn`.", Guard(never="npm")),
        ("Don't use pip, and never run `conda install`.", Guard(never="pip")),
        ("Never skip `make lint` before you commit.", Guard(before="git commit", require="make lint")),
    ],
)
def test_a_guard_stops_and_offers_what_the_words_do(statement, guard):
    assert guard_in(statement) == guard


@pytest.mark.parametrize(
    "statement",
    [
        "No need to run `make lint` before you commit.",
        "You don't have to run `make lint` before you commit.",
        "Don't use npm, use pnpm, except in legacy/.",
        "Never run `terraform apply`, unless I say so.",
        "When on main, never run `git commit`.",
        "In the docs folder, never use `npm`.",
    ],
)
def test_a_waiver_or_a_rule_with_a_condition_spells_no_guard(statement):
    assert guard_in(statement) is None
