"""What a coding agent's day is full of: reading code, breaking it, linting it and trying things out."""

import json

import pytest

from hardwon.learn import read_symptom
from hardwon.learn.fixes.cautions import cautions_of
from hardwon.model.occurrences import Action, FileEdit
from tests.learn.learning import advice, remedies, taught
from tests.transcripts import failed, ran


def passed(command, output="", **fields):
    return ran(command, output, None, is_error=False, **fields)


def tool(name, arguments, output="Done", is_error=False):
    return ran(json.dumps(arguments), output, None, tool=name, is_error=is_error)


def edit(path, before, after, output="Updated", is_error=False):
    return tool("Edit", {"file_path": path, "old_string": before, "new_string": after}, output, is_error)


def lint(path, message, line):
    return failed(
        "task lint", f"[go] $ golangci-lint run\n[go] {path}:9:2: {message}\n[go] \t{line}\n[go] ERROR task failed"
    )


NO_FAILURES = {
    "code in a diff": passed("git -C app diff main | head", '+\treturn fmt.Errorf("failed: %w", err)\n+// Error: x'),
    "a commit's subject": passed("git log --oneline | head -3", "4f2a91c Fix missing index, which cannot load"),
    "a review": passed("gh api repos/a/b/pulls/1/comments | jq .", '{\n "body": "Error: this is wrong"\n}'),
    "a manual": passed("go doc os LoadConfig | head", "func LoadConfig() (*Config, error)"),
    "a task's title": tool("TaskCreate", {"subject": "x"}, "Task 2 created: Fix the invalid error"),
    "a probe": passed('git rev-parse next 2>/dev/null || echo "next does not exist"', "next does not exist"),
    "checks that are red": failed("gh pr checks 7", "lint\tfail\t1m"),
    "help that was asked for": ran("git worktree add --help", "usage: git worktree add <path>", 129),
    "answers typed in": passed("printf 'y\\n' | git add -p a.go", "+func Load() (Cart, error) {"),
    "one remark among several outputs": passed("./reset; ./seed; ./report", "No orders were shipped today"),
}


@pytest.mark.parametrize("record", NO_FAILURES.values(), ids=NO_FAILURES)
def test_talk_of_errors_is_no_failure(record):
    assert taught(record).sightings == ()


def test_a_printing_command_can_still_fail_behind_a_pipe():
    assert len(taught(passed("git show nope 2>&1 | head", "fatal: bad object nope")).sightings) == 1


CAUSES = {
    "a task runner's verdict": (
        "[test] $ go test\n[test] cart.go:3:9: undefined: Sum\nFAIL\tshop [build failed]\n[test] ERROR task failed",
        "cart.go:3:9: undefined: Sum",
    ),
    "a test's own log": (
        "=== RUN   TestPay\n--- FAIL: TestPay (0.01s)\n    pay_test.go:8: ERROR card declined\nFAIL\tshop\t0.2s",
        "--- FAIL: TestPay (0.01s)",
    ),
    "the code that an editor quotes": (
        'String to replace not found in file.\nString: return errors.New("error: failed")',
        "String to replace not found in file.",
    ),
}


@pytest.mark.parametrize(("output", "cause"), CAUSES.values(), ids=CAUSES)
def test_the_cause_is_told_from_what_surrounds_it(output, cause):
    assert taught(failed("task test", output)).sightings[0].symptom.error == cause


WORK = edit("cart.go", "a := 1", "a := Sum()")
BROKEN = failed("go build ./...", "cart.go:3:9: undefined: Sum")
RED = failed("go test -run TestPay ./...", "--- FAIL: TestPay (0.01s)\nFAIL")
NO_FIXES = {
    "mending its own code": [WORK, BROKEN, edit("sum.go", "func Add", "func Sum"), ran("go build ./...")],
    "putting its work aside": [WORK, BROKEN, ran("git stash"), ran("go build ./...")],
    "mending a test": [RED, edit("pay_test.go", "want := 1", "want := 2"), ran(RED["command"], "ok")],
    "running another test": [RED, ran("go test -run TestShip ./...", "ok")],
    "only compiling the test": [RED, ran("go test -c -run TestPay ./...")],
    "dropping the check": [failed("git diff --check", "a.go:5: new blank line at EOF."), ran("git diff --stat")],
    "resolving a conflict": [
        failed("git merge main", "CONFLICT (content): Merge conflict in cart.go"),
        edit("cart.go", "<<<<<<< HEAD", ""),
        ran("git merge main"),
    ],
    "another tool on all packages": [ran("revive ./...", "zsh: command not found: revive", 127), ran("go test ./...")],
    "another id": [failed("gh api notes/4100200", "gh: Not Found (HTTP 404)"), ran("gh api notes/4100377", "{}")],
    "another git command": [
        failed("git -C /shop gc --dry-run", "error: unknown option `dry-run'"),
        ran("git -C /shop log --grep gc"),
    ],
    "dropping the filter": [
        failed("gh api notes | jq '.[].id'", "jq: error (at <stdin>:1): Cannot index string"),
        ran("gh api notes", "[]"),
    ],
    "a loop of its own": [
        failed("for os in js; do GOOS=$os go vet; done", "go: unsupported GOOS/GOARCH pair js/amd64"),
        ran("for os in js; do GOOS=$os GOARCH=wasm go vet; done"),
    ],
    "a guess in a long chain": [
        failed("./lab init && ./lab seed && ./lab sync", "error: the ledger is sealed"),
        ran("touch stamp"),
        ran("./lab init && ./lab seed && ./lab sync"),
    ],
    "deleting its own dead code": [
        WORK,
        lint("cart.go", "func old is unused (unused)", "func old() {}"),
        edit("cart.go", "func old() {}", "// gone"),
        ran("task lint"),
    ],
}


@pytest.mark.parametrize("records", NO_FIXES.values(), ids=NO_FIXES)
def test_what_helps_no_other_run_is_no_fix(records):
    assert taught(*records).sightings
    assert remedies(*records) == []


UNCHECKED = "Error return value is not checked (errcheck)"


def linting(after):
    return [
        WORK,
        lint("cart.go", UNCHECKED, "file.Close()"),
        edit("README.go", "old", "new"),
        edit("cart.go", "x()\nfile.Close()\ny()", f"x()\n{after}\ny()"),
    ]


def test_the_edit_of_a_flagged_line_answers_that_line_alone():
    records = [*linting("return file.Close()"), ran("task lint")]
    example = "# edit the flagged line as in cart.go: replace `file.Close()` with `return file.Close()`"
    assert advice(records, "task lint", lint("cart.go", UNCHECKED, "file.Close()")["text"]) == (1, example)
    assert advice(records, "task lint", lint("pay/card.go", UNCHECKED, "db.Ping()")["text"]) is None
    assert advice(records, "task lint", lint("cart.go", "G404: weak generator (gosec)", "rand.Int()")["text"]) is None


def test_an_edit_that_the_linter_flags_again_is_no_example():
    assert remedies(*linting("_ = file.Close()"), lint("cart.go", "G104: unhandled (gosec)", "_ = file.Close()")) == []


def test_silencing_a_linter_is_a_bypass():
    [fix] = taught(*linting("file.Close() //nolint:errcheck"), ran("task lint")).occurrences
    assert cautions_of(fix.actions, fix.symptom, 1, []) == ["bypass"]


def test_an_editor_that_wants_the_file_read_teaches_nothing():
    refused = edit("cart.go", "a := 1", "a := 2", "File has not been read yet.", is_error=True)
    assert remedies(refused, edit("cart.go", "a := 1", "a := 2")) == []


def test_a_call_that_carries_a_long_text_teaches_only_its_changed_argument():
    ticket = {"body": "The cart forgets its items. " * 10}
    refused = tool("create_ticket", {**ticket, "team": "web"}, "Error: unknown team 'web'", is_error=True)
    accepted = tool("create_ticket", {**ticket, "team": "web-shop"})
    assert remedies(refused, accepted) == [['# repeat the call with "team": "web-shop"']]


def test_zsh_and_bash_miss_a_program_with_one_signature():
    said = ["(eval):1: command not found: just", "zsh:3: command not found: just", "bash: just: command not found"]
    assert len({taught(ran("just", text, 127)).sightings[0].symptom.signature for text in said}) == 1


def test_a_step_is_never_the_failed_command_itself():
    failure = failed("go vet", "go: cannot find main module", cwd="/srv/shop")
    assert remedies(failure, ran("cd /srv/shop && go vet")) == []


def test_other_work_between_two_refused_edits_was_no_attempt_at_a_fix():
    refused = edit("cart.go", "a := 1", "a := 2", "Found 2 matches of the string to replace.", is_error=True)
    [fix] = taught(refused, ran("mv old.go cart.go"), refused, edit("cart.go", "a := 1 //", "a := 2")).occurrences
    assert fix.did_not_help == ()


def test_a_check_that_passes_after_edits_did_not_pass_on_a_plain_retry():
    [sighting] = taught(*NO_FIXES["deleting its own dead code"]).sightings
    assert not sighting.passed_on_retry


@pytest.mark.parametrize(("after", "cautions"), [("errcheck,gosec,lll", ["bypass"]), ("errcheck", [])])
def test_silencing_one_more_check_on_a_silenced_line_is_a_bypass(after, cautions):
    edit = FileEdit(paths=("a.go",), removed="f() //nolint:errcheck,gosec", added=f"f() //nolint:{after}")
    action = Action(kind="edit", edit=edit, text=f"# edit a.go: replace `{edit.removed}` with `{edit.added}`", key="")
    assert cautions_of([action], read_symptom("a.go:3: line is too long (lll)", "task lint"), 2, ()) == cautions


def test_a_step_that_goes_back_to_the_checkouts_root_by_its_full_path_is_no_fix():
    error = "fatal: ambiguous argument 'api/cart.go': unknown revision or path not in the working tree."
    run = failed("git diff api/cart.go", error), ran("cd /srv/shop && git add api/cart.go"), ran("git diff api/cart.go")
    assert not taught(*(step | {"cwd": "/srv/shop/api/v1"} for step in run)).occurrences
    assert taught(*(step | {"cwd": "/srv/shop"} for step in run)).occurrences


def test_a_long_dump_of_data_is_no_failure_for_the_words_that_it_holds():
    dump = "{Orders:[" + "{Note:the parcel was missing Paid:true} " * 20 + "]}"
    assert not taught(ran("./shop list --all | head", dump)).sightings
