import shlex

import pytest

from hardwon.programs import unwrap


def read(command):
    return unwrap(shlex.split(command))


@pytest.mark.parametrize(
    ("command", "verb"),
    [
        ("kubectl -n shop rollout status deploy/cart", "rollout status"),
        ("git -C shop commit -am fix", "commit"),
        ("git stash pop", "stash pop"),
        ("gh pr checks 12", "pr checks"),
        ("gcloud sql instances delete main", "sql instances delete"),
        ("pnpm --filter web run lint:fix src", "run lint:fix"),
        ("make -C web clean test V=1", "clean test"),
        ("python manage.py migrate shop", "manage.py migrate"),
        ("frobctl --env prod widgets list all", "widgets list"),
        ("cp build test", ""),
    ],
)
def test_the_verb_is_what_a_command_does_without_what_it_does_it_to(command, verb):
    assert read(command).verb == tuple(verb.split())


@pytest.mark.parametrize(
    ("trait", "has", "lacks"),
    [
        ("tests", "mise run test:ci", "npm install test"),
        ("tests", "./scripts/run_tests.sh", "test -f a"),
        ("checks", "turbo run build lint", "git check-ignore a"),
        ("formats", "ruff check --fix", "ruff check"),
        ("builds", "just build", "mkdir build"),
        ("installs", "uv pip install a", "helm install a ./chart"),
        ("fetches_and_runs", "sudo npx cowsay", "npx --no-install cowsay"),
        ("records", "git -C a push", "git push --dry-run"),
        ("brings_code", "git pull --rebase", "git fetch"),
        ("bypasses", "git commit -anm fix", "git commit -m -n"),
        ("bypasses", "HUSKY=0 git push", "git push"),
        ("bypasses", "curl -sSk a", "curl -K a"),
    ],
)
def test_a_trait_follows_from_program_verb_and_flags(trait, has, lacks):
    assert (read(has).does(trait), read(lacks).does(trait)) == (True, False)


@pytest.mark.parametrize(
    ("command", "picked"),
    [
        ("pytest -xk 'a or b' tests", "a or b"),
        ("pytest -n 4", ""),
        ("go test ./... -run=TestCart", "TestCart"),
        ("cargo test -p shop cart", "cart"),
        ("npm test -- -t cart", "cart"),
        ("mvn -Dtest=CartTest test", "CartTest"),
        ("frobctl test --filter cart", "cart"),
        ("docker build -t cart .", ""),
    ],
)
def test_the_test_filter_is_the_value_of_that_runners_flag(command, picked):
    assert read(command).test_filter == picked
