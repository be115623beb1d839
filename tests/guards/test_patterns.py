"""A pattern concerns the commands that a line runs, and no words that only stand in it."""

import shlex
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardwon.guards import Terms, correction_of, covers, passed_in, stop_of
from hardwon.guards.lines import MAX_COMMANDS, read_line
from hardwon.hooks.cues import is_among
from hardwon.hooks.enforced import cues_for

FORCE = "git push --force"


def concerns(pattern, line):
    return stop_of(Terms(never=pattern), line) is not None


def is_cued(pattern, line):
    """The hook looks no further at a line that is not."""
    return is_among(line, cues_for([pattern]))


@pytest.mark.parametrize(
    "line",
    [
        "git push origin main --force",
        "git push -fu origin main",
        "git -C shop -c push.default=current --no-pager push -f",
        "/usr/bin/git 'push' \"--force\"",
        "GIT_TRACE=1 sudo -u ci timeout 5 env A=b git push -f",
        "make && git push -f 2>&1 | tail -3",
        "make || git push -f &",
        "git push \\\n  --force",
        "make\r\ngit push -f\r\n",
        "bash -lc 'cd shop; sh -c \"git push -f\"'",
        "bash <<'END'\ngit push -f\nEND",
        "cat <<END\n$(git push -f)\nEND",
        "cat <<'A' <<B\nit's\nA\n(\nB\ngit push -f",
        "git commit -m \"$(cat <<'END'\nIt's done :)\nEND\n)\" && git push -f",
        'echo "pushed: $(git push -f)"',
        "echo `git push -f`",
        "diff <(git push -f) log",
        "(cd shop && { git push -f; })",
        "for remote in a b; do git push -f $remote; done",
        "if ! git push; then git push -f; fi",
        "[[ -n $A && $B < 3 ]] && git push -f",
        "case $1 in a|b) ls ;; *) git push -f ;; esac",
        "publish() { git push -f; }; publish",
        "function publish() {\n git push -f\n}",
        "git remote | xargs -n1 git push -f",
        "find . -name .git -execdir git push -f \\;",
        "ssh build 'cd shop && git push -f'",
        'eval "git push -f"',
        "mem run -- git push -f",
        "echo $((1 << 2)) a#b; git push -f",
        "git add app/(shop)/page.tsx && git push -f",
    ],
)
def test_a_command_is_found_however_it_is_run(line):
    assert concerns(FORCE, line)
    assert is_cued(FORCE, line)


@pytest.mark.parametrize(
    "line",
    [
        "git push",
        "git push --force-with-lease",
        "git push && rm --force a",
        "git push -f --dry-run",
        "git push -f --help",
        "git stash push -f",
        "git --no-pager stash push -f",
        "git push -- --force",
        "echo git push --force",
        "echo 'a; git push -f' \"b && git push -f\"",
        "echo '$(git push -f)' \"\\`git push -f\\`\"",
        "echo a \\; git push -f",
        "git commit -m 'git push --force'",
        "grep -r 'git push --force' docs",
        "ls # and then; git push -f",
        "cat > release.sh <<'END'\ngit push -f\n$(git push -f)\nEND",
        "cat <<-END\n\tgit push -f\n\tEND",
        "git commit -m \"$(cat <<'END'\nDon't\ngit push -f\nEND\n)\"",
        "python -c 'import os; os.system(\"git push -f\")'",
        "steps=(git push -f)",
        "for word in git push -f; do echo $word; done",
        "mem check -- git push -f",
        "command -v git push -f",
    ],
)
def test_words_that_are_not_run_are_no_command(line):
    assert not concerns(FORCE, line)


@pytest.mark.parametrize(
    ("pattern", "fitting", "other"),
    [
        ("npm", "cd web && npm ci", "pnpm install && which npm"),
        ("npm install", "npm i left-pad", "npm run install-hooks"),
        ("npm test", "npm run test", "npm run test:unit"),
        ("bun test", "bun test src", "bun run test"),
        ("pip install", "python3 -m pip install flask", "uv pip install flask"),
        ("rm -rf", "rm --force -R build", "rm -f build"),
        ("rm -rf data", "rm -fr build ./data/", "rm -rf data.bak"),
        ("git add .", "git add README.md .", "git add ./src .gitignore"),
        ("git commit --no-verify", "git commit -nm fix", "git commit -m -n"),
        ("git branch -D", "git branch -D old", "git branch -d old"),
        ("git stash", "git stash pop", "git stash list"),
        ("git push * main", "git push upstream main", "git push origin maintenance"),
        ("gh pr merge", "gh -R a/b pr merge 7", "gh pr list --search merge"),
        ("kubectl delete -n prod", "kubectl --namespace=prod delete pod a", "kubectl delete -n test pod prod"),
        ("deploy --env prod", "deploy --env=prod", "deploy --env staging"),
        ("sudo", "nice sudo make install", "echo sudo"),
        ("sudo pip install", "sudo -H pip3 install a", "pip install sudo"),
        ("curl | sh", "curl -fsS example.test/a | sudo sh", "curl example.test/a | jq . && sh b"),
        ("HUSKY=0 git commit", "env HUSKY=0 git commit", "HUSKY=1 git commit"),
        ("scripts/deploy.sh", "bash ./scripts/deploy.sh prod", "cat scripts/deploy.sh; web/deploy.sh"),
        ("pytest <file>", "uv run pytest test_a.py", "pytest --version"),
    ],
)
def test_a_pattern_needs_its_program_its_words_and_its_flags(pattern, fitting, other):
    assert concerns(pattern, fitting)
    assert is_cued(pattern, fitting)
    assert not concerns(pattern, other)


@pytest.mark.parametrize(
    ("never", "instead", "spared", "stopped"),
    [
        ("pytest", "uv run pytest -q", "uv run --frozen pytest -x tests", "uv run pytest; pytest"),
        ("pytest", "python -m pytest", "/usr/bin/python3 -m pytest", "timeout 9 pytest"),
        ("pytest", ".venv/bin/pytest", "/srv/shop/.venv/bin/pytest -q", "pytest -q"),
        ("python", "python3", "python3 app.py", "python app.py"),
        ("python", "uv run python", "uv run python -m http.server", "python3 app.py"),
        ("npm test", "CI=1 npm test", "CI=1 npm run test", "npm test"),
        ("go test", "go test -race ./...", "go test -race ./... -v", "go test ./..."),
        ("pytest", "docker compose exec web sh -c pytest", "docker compose exec web sh -c 'pytest -q'", "pytest"),
        (FORCE, "git push", "git push origin a", "git push --force"),
    ],
)
def test_the_way_out_is_never_stopped(never, instead, spared, stopped):
    terms = Terms(never, instead)
    assert (stop_of(terms, instead), stop_of(terms, spared)) == (None, None)
    assert instead in stop_of(terms, stopped).remedy


LINES = [
    "check && commit",
    "check; commit",
    "check || commit",
    "check | cat && commit",
    "check || true && commit",
    "! check && commit",
    "check & commit",
    "commit && check",
    "true || check && commit",
    "(check && true) >/dev/null && true && commit",
    "(check; true) && commit",
    "set -o pipefail; check | cat && commit",
    "(set -o pipefail); check | cat && commit",
    "set -e\ncheck\ncommit",
    "set -e; check && true; commit",
    "set -e; set +e; check; commit",
    "check || exit 1; commit",
    "check || { echo no; exit 1; }; commit",
    "if check; then commit; fi",
    "if check; then true; else commit; fi",
    "bash -c 'check' && commit",
    "bash -ec 'check; commit'",
    "echo $(check) && commit",
]


@pytest.fixture
def bash(tmp_path):
    """Runs a line in which `check` fails."""
    for name, script in {"check": "exit 1", "commit": "echo committed"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    env = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    return lambda line: subprocess.run(["bash", "-c", line], env=env, capture_output=True, text=True)


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_stopped_exactly_if_bash_would_go_on_after_a_failure(line, bash):
    is_stopped = stop_of(Terms(before="commit", require="check"), line) is not None
    assert is_stopped == ("committed" in bash(line).stdout)


@pytest.mark.parametrize("line", [*LINES, "check", "check 2>&1 | tail", "check || exit 0", "check; echo $?"])
def test_a_run_counts_only_if_its_failure_would_fail_the_line(line, bash):
    assert bool(passed_in("check", line)) == (bash(line).returncode != 0)


def test_each_of_several_required_commands_has_to_pass():
    terms = Terms(before="git commit", require="make fmt && make lint")
    assert passed_in(terms.require, "make lint") == [1]
    assert stop_of(terms, "git commit", [1])
    assert not stop_of(terms, "make fmt && git commit", [1])
    assert passed_in("pytest", "pytest --collect-only") == []


@pytest.mark.parametrize(
    ("glob", "covered", "other"),
    [
        ("*.sql", "db/a.sql", "db/a.sql.md"),
        ("migrations/", "app/migrations/0001.py", "app/migrations.py"),
        ("src/*.py", "src/a.py", "src/shop/a.py"),
        ("src/**/*.{ts,tsx}", "src/a.tsx", "test/src/a.ts"),
        ("./api/**", "api/v1/a.go", "web/api/a.go"),
        ("/Makefile", "Makefile", "docs/Makefile"),
    ],
)
def test_a_glob_covers_files_as_in_gitignore(glob, covered, other):
    assert covers(glob, covered)
    assert not covers(glob, other)


@pytest.mark.parametrize(
    ("failed", "corrected", "terms"),
    [
        ("pytest -q tests/a", "uv run pytest -q tests/a", Terms("pytest", "uv run pytest")),
        ("python app.py", "python3 app.py", Terms("python", "python3")),
        ("npm install left-pad", "pnpm install left-pad", Terms("npm install", "pnpm install")),
        ("make check", "make test", Terms("make check", "make test")),
        ("make", "make clean && make", None),
    ],
)
def test_a_correction_gives_the_guard_without_what_both_commands_end_in(failed, corrected, terms):
    assert correction_of(failed, corrected) == terms


PIECES = [
    *" \n;&|()<>{}'\"\\`$#=!",
    "$(",
    "<<",
    "END",
    "if ",
    "then ",
    "do ",
    "case ",
    "for ",
    "function ",
    "sh -c ",
    "ls",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_read_and_quoted_it_runs_nothing(text):
    assert concerns("npm", f"npm ci\n{text}")
    assert not concerns("npm", shlex.join(["echo", f"{text}; npm ci"]))
    assert not concerns("npm", f"cat <<'STOP'\n{text}\nnpm ci\nSTOP")


@pytest.mark.parametrize(
    "piece", ["(", "$(", '"$(', "{ ", "if ", "function a ", "eval ", "ls;", "ls|", "a&&", "cat <<A\n$("]
)
def test_a_line_is_read_only_up_to_the_limits(piece):
    assert 1 <= len(read_line("npm ci;" + piece * 5000).runs) <= MAX_COMMANDS
