import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import Record
from hardwon.learn.steps import read_steps
from hardwon.work.command_uses import UseReader
from tests.transcripts import failed, ran


def uses(*steps):
    records = [Record.parse(step) for step in steps]
    return UseReader().read(records, read_steps(records))


def passed(*steps):
    return [(use.folder, use.command) for use in uses(*steps) if use.passed_at]


@pytest.mark.parametrize(
    ("typed", "purpose", "form"),
    [
        ("pytest tests/test_cart.py::test_total -xvs --tb=short", "test", "pytest"),
        ("uv run pytest -k 'cart and not slow' -m unit -n auto -rA 2>&1", "test", "uv run pytest -n auto"),
        ("timeout 60 python -m pytest tests/ > out.log", "test", "python -m pytest tests/"),
        ("source .venv/bin/activate && pytest -q", "test", "source .venv/bin/activate && pytest"),
        ("PYTHONPATH=src TMPDIR=/tmp/a pytest", "test", "PYTHONPATH=src pytest"),
        ("python manage.py test shop.tests.CartTest", "test", "python manage.py test"),
        ("./tests/runtests.py migrations", "test", "./tests/runtests.py"),
        ("scripts/test tests/test_a.py", "test", "scripts/test"),
        ("go test -v -run TestCart -count=1 ./shop/cart/", "test", "go test <paths>"),
        ("go test -race -tags integration ./...", "test", "go test -race -tags integration ./..."),
        ("cargo test -p cart total -- --nocapture", "test", "cargo test -p cart"),
        ("mise run test:unit -- -run TestCart", "test", "mise run test:unit"),
        ("npm test -- --run src/cart.test.ts", "test", "npm test -- --run"),
        ("npm test -- -t 'adds tax'", "test", "npm test"),
        ("pnpm --filter api test", "test", "pnpm --filter api test"),
        ("npx vitest run cart", "test", "npx vitest run"),
        ("npx jest --config jest.unit.js src/a.test.js", "test", "npx jest --config jest.unit.js"),
        ("mvn -q test -Dtest=CartTest", "test", "mvn test"),
        ("./gradlew test --tests CartTest", "test", "./gradlew test"),
        ("make test TEST=cart", "test", "make test"),
        ("bundle exec rspec spec/cart_spec.rb:12", "test", "bundle exec rspec"),
        ("docker compose exec web pytest tests/test_a.py", "test", "docker compose exec web pytest"),
        ("just test cart", "test", "just test"),
        ("pnpm -r test", "test", "pnpm -r test"),
        ("python -m unittest discover -s tests -v", "test", "python -m unittest discover -s tests"),
        ("npx eslint . --ext .ts", "lint", "npx eslint . --ext .ts"),
        ("ruff check src tests", "lint", "ruff check src tests"),
        ("ruff format --check .", "lint", "ruff format --check ."),
        ("npx tsc --noEmit", "lint", "npx tsc --noEmit"),
        ("cargo clippy -- -D warnings", "lint", "cargo clippy -- -D warnings"),
        ("npx prettier --write src/cart.ts", "format", "npx prettier --write <paths>"),
        ("gofmt -w cart.go", "format", "gofmt -w <paths>"),
        ("go build -o /tmp/shop ./cmd/shop", "build", "go build <paths>"),
        ("make -j8 build", "build", "make build"),
        ("npm ci", "setup", "npm ci"),
        ("uv sync --extra dev", "setup", "uv sync --extra dev"),
        ("pip install -q -e '.[dev]'", "setup", "pip install -e '.[dev]'"),
        ("./scripts/bootstrap.sh", "setup", "./scripts/bootstrap.sh"),
    ],
)
def test_one_runs_filters_files_and_redirections_are_taken_off(typed, purpose, form):
    assert [(use.purpose, use.command) for use in uses(ran(typed))] == [(purpose, form)]


@pytest.mark.parametrize(
    "typed",
    [
        "make clean test",
        "npm run db:reset:test",
        "npm run build:deploy",
        "sudo make test",
        "jest --passWithNoTests",
        "npm install left-pad",
        "npm install -g",
        "git add -A",
        "pytest --collect-only",
        "python test_login_bug.py",
        "./scripts/test-harness.sh start",
        "./shop check",
        "gh pr checks",
        "kubectl rollout status deployment/cart",
        "npm run healthcheck",
        "gcc a.c",
        "DATABASE_URL=postgres://db/shop pytest",
        "API_TOKEN=abc pytest",
        "docker exec 3fa4c0ffee12 pytest",
        "/opt/venv/bin/pytest",
        "make 'test; say yes'",
        "cd /tmp/scratch && npm test",
    ],
)
def test_what_is_destructive_or_one_runs_own_is_no_command_of_the_project(typed):
    assert uses(ran(typed)) == []


def test_a_script_that_the_run_wrote_is_its_own():
    assert uses(ran("echo pytest > run_tests.sh"), ran("bash run_tests.sh")) == []


@pytest.mark.parametrize(
    ("step", "commands"),
    [
        (ran("make lint && make test"), ["make lint", "make test"]),
        (ran("make lint; make test"), ["make test"]),
        (ran("make lint && make test | tail"), ["make lint"]),
        (ran("make test || true"), []),
        (ran("make test &"), []),
        (ran("make lint || make test"), []),
        (ran("if make test; then date; fi"), []),
        (ran("make test; echo ok", "ok"), []),
        (ran("pytest | tail -1", "7 passed in 0.1s"), ["pytest"]),
        (ran("pytest | tail -1", "1 failed, 6 passed in 0.1s"), []),
        (ran("pytest | grep PASSED", "test_a PASSED"), []),
        (failed("pytest", "1 failed"), []),
    ],
)
def test_a_hidden_exit_code_is_no_pass_unless_the_output_ends_in_one(step, commands):
    assert [command for _, command in passed(step)] == commands


@pytest.mark.parametrize(
    ("command", "output", "has_broken"),
    [
        ("npm run test:unit", 'npm error Missing script: "test:unit"', True),
        ("make test", "make: *** No rule to make target 'test'.  Stop.", True),
        ("pytest", "bash: pytest: command not found", True),
        ("python -m pytest", "/usr/bin/python: No module named pytest", True),
        ("./scripts/test", "bash: ./scripts/test: No such file or directory", True),
        ("pytest --cov", "pytest: error: unrecognized arguments: --cov", True),
        ("pytest -k cart --tb=no", "pytest: error: unrecognized arguments: --tb", False),
        ("npm test", "sh: 1: jest: not found", False),
        ("pytest", "ModuleNotFoundError: No module named 'yaml'", False),
        ("pytest", "FAILED test_a.py::test_total - assert 1 == 2", False),
    ],
)
def test_only_a_failure_of_the_form_counts_against_it(command, output, has_broken):
    assert any(use.broke_at for use in uses(failed(command, output))) is has_broken


@pytest.mark.parametrize(
    ("steps", "folder"),
    [
        ([ran("cd web && npm test")], "web"),
        ([ran("(cd web && npm test) && make lint")], "web"),
        ([ran("cd web"), ran("npm test")], "web"),
        ([ran("cd /srv/shop && npm test")], "."),
        ([ran("ls", cwd="/srv/shop"), ran("npm test", cwd="/srv/shop/apps/web")], "apps/web"),
        ([ran("npm test", cwd="/srv/shop/web"), ran("ls", cwd="/srv/shop")], "web"),
        ([ran("cd /srv/shop/.worktrees/tax/web && npm test", cwd="/srv/shop")], "web"),
        ([ran("ls", cwd="C:\\shop"), ran("npm test", cwd="C:\\shop\\web")], "web"),
        ([ran("cd ../other && npm test", cwd="/srv/shop")], None),
    ],
)
def test_the_folder_is_relative_to_the_repository(steps, folder):
    assert passed(*steps) == [(folder, "npm test")] * bool(folder)


_WORDS = (
    "pytest npm make go test run build cd -k -o -- -xvs --filter a.py ./... /abs $(id) `id` 'a b' ; | && > A=1 timeout"
)


@given(st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=8))
def test_a_form_is_always_one_plain_command(words):
    for use in uses(ran("make test " + " ".join(words)), ran(" ".join(words))):
        text = use.command.removesuffix(" <paths>")
        assert shlex.join(shlex.split(text)) == text
        assert not {*"$`;|&>"} & {*text}
        assert "/abs" not in text
