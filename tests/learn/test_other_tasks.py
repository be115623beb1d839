"""What suited one run's code or task is not given to another as the thing to do."""

import json

import pytest

from tests.learn.learning import advice, fitted
from tests.transcripts import failed, ran

NO_DISPLAY = "RuntimeError: cannot open a window without a display"
TIMED_OUT = "Command timed out after 120 seconds"
NO_REQUIREMENTS = "ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'requirements.txt'"


def traceback(file, code, error=NO_DISPLAY):
    return f'Traceback (most recent call last):\n  File "/srv/{file}", line 9, in main\n    {code}\n{error}'


def editing(file, old, new, error=NO_DISPLAY):
    edit = json.dumps({"file_path": file, "old_string": old, "new_string": new})
    return [failed(f"python {file}", traceback(file, old, error)), ran(edit, tool="Edit"), ran(f"python {file}", "ok")]


def cautions(run, file, code, error=NO_DISPLAY):
    fitting = fitted(run, f"python {file}", traceback(file, code, error))
    return fitting and fitting.cautions


@pytest.mark.parametrize(
    ("file", "code", "expected"),
    [
        ("plot.py", "sales.popup(window)", ()),
        ("plot.py", "costs.draw(screen)", None),
        ("report.py", "costs.popup(wide)", ("example",)),
        ("report.py", "costs.draw(window)", None),
    ],
    ids=["the-same-code", "a-namesake", "the-same-mistake", "another-mistake"],
)
def test_an_edit_serves_its_own_code_and_is_an_example_of_its_mistake(file, code, expected):
    assert cautions(editing("plot.py", "sales.popup(window)", "sales.save(window)"), file, code) == expected


def test_the_very_line_in_another_file_takes_the_edit_as_an_example():
    error = "ImportError: cannot import name 'Sized' from 'collections'"
    run = editing("plot.py", "from collections import Sized", "from collections.abc import Sized", error)
    assert cautions(run, "report.py", "from collections import Sized", error) == ("example",)
    assert cautions(run, "report.py", "import charts", error) is None


def test_an_edit_that_only_adds_is_an_example_for_the_call_that_the_error_names():
    error = "TypeError: parse() missing 1 required argument: 'dialect'"
    run = editing("plot.py", "rows = parse(text)", "rows = parse(text, dialect)", error)
    assert cautions(run, "report.py", "table = parse(body)", error) == ("example",)
    assert cautions(run, "report.py", "table = fetch(body)", error) is None


def test_an_edit_that_finds_one_projects_file_is_no_example_for_another():
    error = "FileNotFoundError: [Errno 2] No such file or directory: 'sales.csv'"
    run = editing("plot.py", 'read("sales.csv")', 'read("exports/totals.csv")', error)
    assert cautions(run, "plot.py", 'read("sales.csv")', error) == ()
    assert cautions(run, "report.py", 'read("sales.csv")', error) is None


@pytest.mark.parametrize("file", ["logging.yaml", "settings.py"])
def test_an_edit_of_settings_serves_another_script(file):
    error = "ValueError: unknown log level CHATTY"
    edit = json.dumps({"file_path": file, "old_string": "CHATTY", "new_string": "DEBUG"})
    run = [failed("python a.py", traceback("a.py", "start()", error)), ran(edit, tool="Edit"), ran("python a.py", "ok")]
    assert cautions(run, "b.py", "serve()", error) == ()


def test_a_shared_entry_point_does_not_make_an_edit_the_askers():
    def failure(file, code):
        return traceback("main.py", "run()", "") + f'  File "/srv/{file}", line 4, in run\n    {code}\n{NO_DISPLAY}'

    edit = json.dumps({"file_path": "plot.py", "old_string": "sales.popup()", "new_string": "sales.save()"})
    run = [failed("python main.py", failure("plot.py", "sales.popup()")), ran(edit, tool="Edit"), ran("python main.py")]
    assert advice(run, "python main.py", failure("plot.py", "sales.popup()"))[0] == 1
    assert advice(run, "python main.py", failure("game.py", "board.draw()")) is None


def narrowing(to):
    return [failed("pytest tests/test_shop.py", TIMED_OUT), ran(f"pytest tests/test_shop.py{to}", "3 passed in 2s")]


def after_a_timeout(command, correction):
    return advice([failed(command, TIMED_OUT), ran(correction, "ok")], command, TIMED_OUT)


@pytest.mark.parametrize(
    ("command", "flag", "value"),
    [
        ("pytest tests", "-k ", "refund"),
        ("timeout -k 5s 600 python -m pytest tests", "-xk ", '"cart or till"'),
        ("npx jest", "--testNamePattern=", "refund"),
        ("npm test", "-- -t ", "'a refund'"),
        ("go test ./shop", "-run ", "TestRefund"),
        ("./mvnw test", "-Dtest=", "RefundTest"),
    ],
)
def test_after_a_timeout_the_asker_picks_the_tests(command, flag, value):
    assert after_a_timeout(command, f"{command} {flag}{value}") == (1, f"{command} {flag}'<the tests you need>'")


@pytest.mark.parametrize(
    ("command", "correction"),
    [
        ("pytest tests", "pytest tests -k 'not slow'"),
        ("npx mocha", "npx mocha --grep slow --invert"),
        ("dotnet test", 'dotnet test --filter "Category!=Slow"'),
        ("git clone https://example.com/tests.git", "git clone --filter=blob:none https://example.com/tests.git"),
        ("pytest tests -k refund", "pytest tests -k refund -n 4"),
    ],
)
def test_what_picks_no_tasks_tests_stays(command, correction):
    assert after_a_timeout(command, correction) == (1, correction)


def test_packages_in_place_of_a_missing_file_are_an_example():
    def after(correction):
        run = [failed("pip install -r requirements.txt", NO_REQUIREMENTS), ran(correction, "Successfully installed")]
        return fitted(run, "pip install -r requirements.txt", NO_REQUIREMENTS).cautions

    assert after("pip install flask redis") == ("example",)
    assert after("pip install -r api/requirements.txt") == ()


def test_a_call_that_does_without_an_item_is_not_told():
    def after(**changed):
        order = {"items": ["tea", "jam"], "depot": "north"}
        run = [
            ran(json.dumps(order), "Error: not enough jam in depot north", None, tool="order"),
            ran(json.dumps(order | changed), '{"status": "placed"}', None, tool="order"),
        ]
        return fitted(run, f"order {json.dumps(order)}", run[0]["text"])

    assert after(items=["tea"]) is None
    assert after(depot="south").cautions == ()


def test_a_choice_holds_once_another_run_has_made_it_too(memory):
    def told():
        (match,) = memory.context(TIMED_OUT, command="pytest tests/test_shop.py").matches
        return (
            match.steps,
            "example" in match.cautions,
            "-k unit" in memory.brief("pytest tests/test_shop.py timed out").text,
        )

    memory.ingest(narrowing(" -k unit"), ingest_id="first")
    memory.outcome(memory.context(TIMED_OUT, command="pytest tests/test_shop.py").matches[0].id, success=True)
    assert told() == (["pytest tests/test_shop.py -k '<the tests you need>'"], True, False)
    memory.ingest(narrowing(" -k unit"), ingest_id="second")
    assert told() == (["pytest tests/test_shop.py -k unit"], False, True)


def test_an_example_says_so_and_ranks_behind_a_fix_of_the_askers_code(memory):
    for id in ("first", "second"):
        memory.ingest(editing("plot.py", "sales.popup()", "sales.save()"), ingest_id=id)
    memory.ingest(editing("report.py", "costs.popup()", "costs.export()"))
    answer = memory.context(traceback("report.py", "costs.popup()"), command="python report.py")
    assert [(match.successes, match.cautions) for match in answer.matches] == [(1, []), (2, ["example"])]
    assert answer.tier_1.count("Only an example") == 1
