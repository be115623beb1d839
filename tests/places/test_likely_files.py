"""A brief guesses a task's files, and names them only when they are likely."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from hardwon.model.access import DEFAULT_TENANT, Scope
from hardwon.model.places import Footprint
from hardwon.recall.file_signs import Nearby
from hardwon.recall.likely_files import likely_files
from hardwon.service.places.nearby import nearby
from tests.cli.conftest import Mem
from tests.transcripts import said

NOW = datetime(2026, 3, 2, tzinfo=UTC)
TASK = "The invoice total is rounded wrongly"


def paths(brief):
    return [one.path for one in brief.files]


def guesses(task, *tasks):
    nearby = Nearby([], [Footprint("shop", NOW, True, one, one) for one in tasks])
    return [one.path for one in likely_files(task, nearby).files]


def commit(number, subject, *files):
    return {
        "hash": f"{number:07x}" + "0" * 33,
        "timestamp": NOW + timedelta(hours=number),
        "subject": subject,
        "files": files,
    }


def test_commits_alone_say_where_the_work_is(memory, worked_on):
    brief = memory.brief(TASK, project="shop")
    assert paths(brief)[:2] == ["billing/invoice.rb", "billing/tax.rb"]
    assert len(brief.files) == 5
    assert [one.confidence for one in brief.files] == sorted((one.confidence for one in brief.files), reverse=True)
    assert "best first):\n  - billing/invoice.rb\n  - billing/tax.rb" in brief.text


@pytest.mark.parametrize(
    "opening",
    [
        "Implement the following plan:\n",
        "# Goal\nSee lib/a.rb.\n## Steps\nEdit lib/b.rb and lib/c.rb.\n## Reason\n",
    ],
)
def test_a_task_that_is_worked_out_is_told_no_place_and_no_earlier_work(memory, worked_on, opening):
    brief = memory.brief(f"{opening}Round the invoice total", project="shop")
    assert "billing/invoice.rb" in paths(brief)
    assert brief.text == ""


def test_the_file_that_a_task_names_is_not_said_back_to_it(memory, worked_on):
    brief = memory.brief("Add a docstring to billing/tax.rb", project="shop")
    assert (paths(brief)[0], brief.text) == ("billing/tax.rb", "")


def test_a_file_is_not_named_just_for_being_busy():
    busy = Footprint("shop", NOW, False, ["lib/cart.ex"], ["lib/cart.ex"])
    [guess] = likely_files("Answer the review", Nearby([], [busy] * 60)).files
    assert (guess.confidence > 0.5, guess.is_likely) == (True, False)


def test_weak_guesses_are_listed_and_not_said(memory, worked_on):
    brief = memory.brief("What is for lunch?", project="shop")
    assert len(brief.files) == 5
    assert brief.text == ""


def test_one_word_shared_with_the_only_earlier_task_names_no_file(memory):
    memory.put_commits([commit(1, "Update the licence year", "COPYING", "a.c", "b.c", "c.c", "d.c")], project="shop")
    assert "Where the work" not in memory.brief("Update the signup form", project="shop").text


def test_a_file_that_a_similar_task_only_read_is_a_candidate(memory):
    read = {"role": "tool_result", "tool": "Read", "command": json.dumps({"file_path": "/shop/lib/money.ex"})}
    records = [said("Why is the invoice total off by a cent?", "user"), {**read, "text": "def round"}, said("Floats.")]
    memory.ingest([{**one, "cwd": "/shop"} for one in records], project="shop")
    assert paths(memory.brief(TASK, project="shop")) == ["lib/money.ex"]


@pytest.mark.parametrize(
    "task",
    [
        "See b/util.py.",
        "@src/b/util.py is slow",
        'File "/srv/app/src/b/util.py", line 3',
        r"error in src\b\util.py:12:4",
    ],
)
def test_a_named_file_comes_before_its_namesake(task):
    assert guesses(task, ["src/a/util.py"], ["src/b/util.py"])[0] == "src/b/util.py"


def test_a_name_is_found_by_its_words_in_any_spelling():
    files = ["app/Cart.kt"], ["app/OrderHistory.kt"], ["spec/order_history_spec.rb"], ["app/Order.kt"]
    assert set(guesses("Page the order histories", *files)[:2]) == {files[1][0], files[2][0]}


def test_a_brief_of_all_projects_takes_its_files_from_one(memory, worked_on):
    memory.put_commits([commit(1000, "Feed the zebra", "zoo/feed.c")], project="zoo")
    assert {one.project for one in memory.brief(TASK).files} == {"shop"}
    assert paths(memory.brief("Feed the zebra")) == ["zoo/feed.c"]
    assert paths(memory.brief(TASK, project="zoo")) == ["zoo/feed.c"]


def test_retired_and_erased_work_gives_no_file(memory):
    memory.put_commits([commit(1, "Feed the zebra", "feed.c"), commit(2, "Wash the zebra", "wash.c")], project="zoo")
    first, second = memory.query(entity_type="work").results
    memory.edit(first.id, status="retired")
    memory.forget(second.id)
    assert memory.brief("Feed the zebra", project="zoo").files == []


def test_old_work_is_found_although_only_the_latest_is_read(memory, service):
    later = [commit(number, f"Tune part {number}", f"parts/{number}.c") for number in range(2, 300)]
    memory.put_commits([commit(1, "Round the invoice total", "money.c"), *later], project="shop")
    assert paths(memory.brief(TASK, project="shop"))[0] == "money.c"
    with service.database.read() as connection:
        assert len(nearby(connection, Scope(DEFAULT_TENANT, ("shop",)), []).latest) == 100


@pytest.mark.parametrize("max_tokens", [60, 150, 400])
def test_the_guesses_keep_to_the_budget(memory, worked_on, max_tokens):
    assert len(memory.brief(TASK, project="shop", max_tokens=max_tokens).model_dump_json()) <= 3 * max_tokens


def test_a_companion_is_likely_only_if_it_nearly_always_changes_too(memory):
    files = [["schema.sql", "model.rs", *["notes.md"] * (n < 4), *["once.rs"] * (n == 0)] for n in range(6)]
    sweep = commit(9, "Reformat", "schema.sql", *(f"f{n}.rs" for n in range(30)))
    memory.put_commits([sweep, *(commit(n, f"Add column {n}", *one) for n, one in enumerate(files))], project="shop")
    found = memory.companions("./schema.sql", project="shop")
    assert found.changes == 6
    assert [(one.path, one.together, one.is_likely) for one in found.files] == [
        ("model.rs", 6, True),
        ("notes.md", 4, False),
    ]
    assert not any(one.is_likely for one in memory.companions("notes.md", project="shop").files)
    assert memory.companions("schema.sql", project="zoo").files == []


def test_the_command_takes_a_path_from_any_folder_and_omits_what_is_gone(worked_on, monkeypatch):
    monkeypatch.chdir(worked_on.folder / "billing")
    assert Mem().json("companions", "invoice.rb")["files"][0]["path"] == "billing/tax.rb"
    (worked_on.folder / "billing/tax.rb").unlink()
    assert Mem().json("companions", "billing/invoice.rb")["files"] == []
