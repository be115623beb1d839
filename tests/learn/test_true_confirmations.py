"""A fix needs a step that shows its error overcome, and holds all the steps that it took."""

import pytest

from tests.learn.learning import advice, remedies, taught
from tests.transcripts import failed, ran, said

NO_URL = 'api:test: error: Missing QUEUE_URL\napi:test: error: script "test" exited with code 1'
RED = "FAILED tests/test_till.py::test_sum - assert 3 == 4\n1 failed in 0.1s"
UNEQUAL = "error: expect(received).toEqual(expected)\n\nExpected: 3\nReceived: 4\n\n 1 fail"

NO_FIXES = {
    "another script": [failed("pnpm run test", NO_URL), ran("pnpm run typecheck")],
    "a part of the script": [failed("npm run test", NO_URL), ran("npm run test:unit")],
    "another make target": [failed("make check", "error: Missing QUEUE_URL"), ran("make docs")],
    "another package": [failed("go vet ./till/", "till/a.go:3:9: undefined: Sum"), ran("go vet ./cart/")],
    "one more file in a container": [
        failed("docker compose exec api pytest tests/test_till.py", RED),
        ran("docker compose exec api pytest tests/test_till.py tests/test_cart.py", "4 passed"),
    ],
    "one more file under an unknown runner": [
        failed("inbox pytest tests/test_till.py", RED),
        ran("inbox pytest tests/test_till.py tests/test_cart.py", "4 passed"),
    ],
    "the failing test left out": [failed("pytest tests", RED), ran("pytest tests --ignore tests/test_till.py")],
    "a look at the code without the work": [
        failed("bun run test", NO_URL),
        ran("git stash && bun run test --filter=api | tail && git stash pop", "3 pass"),
    ],
    "the work stashed a step earlier": [
        failed("cargo test", "error: linker failed"),
        ran("git stash"),
        ran("cargo test"),
    ],
    "a rebase before a bare assertion passes": [
        failed("bun test", UNEQUAL),
        ran("git rebase origin/main"),
        ran("bun test"),
    ],
    "an install before a bare assertion passes": [failed("bun test", UNEQUAL), ran("bun install"), ran("bun test")],
    "a comment on the failure": [
        failed("make check", "error: the ledger fixture is sealed"),
        ran("forge note 7 --text 'The ledger fixture is sealed, and it is not in this change to mend that'"),
        ran("make check"),
    ],
    "no longer failing on errors": [
        failed("curl -fsS localhost/report", "curl: (22) The requested URL returned error: 500"),
        ran("curl -sS localhost/report"),
    ],
    "finding the way back": [
        failed("git add cart/a.go", "fatal: pathspec 'cart/a.go' did not match any files", cwd="/srv/shop/cart"),
        ran("cd /srv/shop && git add cart/a.go", cwd="/srv/shop/cart"),
    ],
}


@pytest.mark.parametrize("records", NO_FIXES.values(), ids=NO_FIXES)
def test_what_shows_nothing_overcome_is_no_fix(records):
    assert taught(*records).sightings
    assert remedies(*records) == []


def test_a_script_that_does_not_exist_is_corrected():
    assert remedies(failed("npm run serve", 'npm error Missing script: "serve"'), ran("npm run dev")) == [
        ["npm run dev"]
    ]


def test_a_task_runners_prefix_and_verdict_are_no_part_of_the_error():
    assert taught(failed("turbo run test", NO_URL)).sightings[0].symptom.error == "error: Missing QUEUE_URL"


IN_USE = 'Error response from daemon: Conflict. The container name "/{}" is already in use by container "9f2c41a7be".'
UNDEPLOYED = 'Error: UPGRADE FAILED: "{}" has no deployed releases'


@pytest.mark.parametrize(
    ("command", "error", "change", "retry"),
    [
        ("docker run --name {} redis", IN_USE, "docker rm -f {}", "docker run -d --name {} redis"),
        ("helm upgrade {} ./chart", UNDEPLOYED, "helm uninstall {}", "helm upgrade {} ./chart --install"),
    ],
)
def test_a_change_is_kept_when_the_retry_is_respelled_too(command, error, change, retry):
    run = [failed(command.format("till"), error.format("till")), ran(change.format("till")), ran(retry.format("till"))]
    assert advice(run, command.format("mail"), error.format("mail")) == (2, change.format("mail"), retry.format("mail"))


def test_a_step_that_nothing_names_is_kept_beside_an_idle_flag():
    run = [failed("go vet .", "main.go:7:12: pattern schema.json: no matching files found"), ran("go generate ./...")]
    assert remedies(*run, ran("go vet -trimpath ."))[0][0] == "go generate ./..."


def test_a_fix_holds_its_bare_and_its_announced_steps_and_no_preference():
    failure = failed("go build ./...", "main.go:3:8: no required module provides package example.com/kit")
    steps = [ran("go mod edit -replace example.com/kit=../kit"), ran("git config pull.rebase true"), ran("go mod tidy")]
    assert remedies(failure, *steps, ran("go build ./...")) == [[steps[0]["command"], "go mod tidy"]]
    failure = failed("sign all", "error: cannot open ca/index.txt: No such file or directory")
    steps = [ran("cat sign.cnf", "serial=ca/serial"), said("The serial is missing too."), ran("touch ca/index.txt")]
    found = remedies(failure, *steps, ran("echo 10 > ca/serial"), ran("sign all"))
    assert found == [["touch ca/index.txt", "echo 10 > ca/serial"]]
