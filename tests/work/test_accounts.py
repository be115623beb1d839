"""How a conversation is split into tasks, and what is told of each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import Record
from hardwon.work.accounts import accounts_in
from hardwon.work.excerpts import excerpt
from hardwon.work.requests import request_in
from hardwon.work.subjects import without_pointers
from tests.tasks import CAUSE, FLAKY, ROOT, committed, dated, edited, exporting, mending, read
from tests.transcripts import failed, ran, said


def told(records):
    parsed = [Record.parse({**one, "source_position": at}) for at, one in enumerate(dated(records))]
    return accounts_in("run", parsed)


def accounts(*records):
    return list(told(records).values())


def test_an_account_holds_the_request_the_conclusion_the_files_the_check_and_the_commit():
    opened = ran("gh pr create --fill", "https://github.com/acme/shop/pull/7")
    [work] = accounts(*mending(), said("commit this and open a PR", "user"), committed(), opened, said("Opened."))

    assert (work.request, work.conclusion, work.state) == (FLAKY, CAUSE, "done")
    assert (work.files, work.files_read, work.check) == (["tests/conftest.py"], ["src/checkout.py"], "pytest tests")
    assert (work.commits, work.pull_request) == (["1a2b3c4"], "https://github.com/acme/shop/pull/7")


@pytest.mark.parametrize(
    "turn",
    ["yes, do it", "commit this", "No, the warehouse scheduler owns that calendar", "run the tests again please", "2"],
)
def test_a_consent_a_correction_or_a_commit_is_no_new_task(turn):
    [work] = accounts(*mending(), said(turn, "user"), edited("src/clock.py"), said("That is changed too."))
    assert work.files == ["tests/conftest.py", "src/clock.py"]


def test_a_request_on_another_subject_is_a_new_task():
    assert [work.files for work in accounts(*mending(), *exporting())] == [["tests/conftest.py"], ["src/invoices.py"]]


def test_a_diagnosis_that_changed_no_file_counts():
    [work] = accounts(said(FLAKY, "user"), read("tests/conftest.py"), said(CAUSE))
    assert (work.state, work.conclusion, work.files_read) == ("answered", CAUSE, ["tests/conftest.py"])


def test_mere_talk_is_no_work():
    assert accounts(said("What is a monad?", "user"), said("A way to chain computations.")) == []


def test_a_conclusion_that_the_person_disputed_is_left_out():
    retry = [said("No, that is wrong", "user"), edited("src/pool.py"), said("The pool is too small.")]
    assert accounts(*mending(), *retry)[0].conclusion == "The pool is too small."


@pytest.mark.parametrize("ending", [[], [said("Now let me run the tests:")]])
def test_work_that_was_cut_off_is_unfinished(ending):
    [work] = accounts(said(FLAKY, "user"), said("I will look."), edited("src/clock.py"), *ending)
    assert (work.state, work.conclusion) == ("unfinished", "")


@pytest.mark.parametrize(
    ("undoing", "state"),
    [
        ([ran("git checkout -- tests/conftest.py", cwd=ROOT)], "reverted"),
        ([ran("git restore .", cwd=ROOT)], "reverted"),
        ([ran("git reset --hard", cwd=ROOT)], "reverted"),
        ([edited("tests/conftest.py", "new", "old")], "reverted"),
        ([committed(), ran("git revert HEAD", cwd=ROOT)], "reverted"),
        ([committed(), ran("git reset --hard", cwd=ROOT)], "done"),
        ([ran("git restore --staged .", cwd=ROOT)], "done"),
        ([ran("git checkout main", cwd=ROOT)], "done"),
    ],
)
def test_work_that_was_taken_back_is_reverted(undoing, state):
    [work] = accounts(*mending(), said("undo that", "user"), *undoing, said("Done."))
    assert (work.state, work.files) == (state, ["tests/conftest.py"])


@pytest.mark.parametrize("later", [edited("src/clock.py"), failed("pytest tests", "FAILED test_a - AssertionError")])
def test_a_check_that_an_edit_or_a_failure_followed_is_not_named(later):
    assert accounts(*mending()[:-1], later, said(CAUSE))[0].check is None


def test_paths_are_relative_to_the_repository_and_others_are_left_out():
    outside = {**edited("plan.md", root="/home/dev/.claude/plans"), "cwd": ROOT}
    below = ran("sed -i s/a/b/ cart.py", cwd=f"{ROOT}/src")
    [work] = accounts(said(FLAKY, "user"), edited(".worktrees/two/app.py"), outside, below, said(CAUSE))
    assert work.files == ["app.py", "src/cart.py"]


def test_a_windows_path_is_relative_too():
    [work] = accounts(said(FLAKY, "user"), edited("src\\cart.py", root="C:\\dev\\shop"), said(CAUSE))
    assert work.files == ["src/cart.py"]


def test_a_plan_is_known_by_its_title():
    plan = "Implement the following plan:\r\n\r\n# Plan: Cache the rates\n\n## Context\nEach cart asks for them."
    assert request_in(plan) == "Cache the rates. Each cart asks for them."


def test_an_excerpt_leaves_out_pleasantries_headings_and_code():
    reply = f"All tests pass. Here's a summary of what I did:\n\n## Cause\n\n**{CAUSE}**\n```\nx = 1 + 2 + 3\n```"
    assert excerpt(reply, 400, lambda _: 0) == CAUSE


@given(st.lists(st.sampled_from([*mending(), *exporting(), said("yes", "user"), committed()]), max_size=16), st.data())
def test_a_task_keeps_its_key_as_the_run_grows(records, data):
    end = data.draw(st.integers(0, len(records)))
    concluded = {key for key, work in told(records[:end]).items() if work.files}
    assert concluded <= told(records).keys()


def test_a_line_number_without_its_file_leaves_only_the_names_as_a_subject():
    assert without_pointers("Reword the warning in line 12 of loadCart") == "loadCart"
    assert "warning" in without_pointers("Reword the warning in line 12 of cart.go")
