from tests.cli.test_ingest_kinds import EVENTS, event
from tests.transcripts import installing, pushing, ran, said


def run(request, module, *detour, remedy=None, day=1):
    failure, *rest = installing(module, remedy or f"pip install {module}")
    return {"records": [said(request, "user", timestamp=f"2026-03-0{day}T09:00:00Z"), failure, *detour, *rest]}


def test_a_failure_is_asked_about_before_it_is_learned_in_the_order_of_time(mem, jsonl, home):
    runs = [
        run("Draw the chart", "rich", ran("ls"), ran("cat app.py"), day=2),
        run("Start the app", "rich", day=1),
        run("Send the mail", "typer", remedy="source env/bin/activate", day=3),
    ]

    report = mem.json("replay", jsonl("runs.jsonl", runs))

    counts = {"failures": 3, "answered": 2, "fixed": 3, "fixed_and_answered": 2, "agreed": 1, "steps_saved": 2}
    assert report["total"] == {"known_runs": 2, "recurring": 0, "foretold": 0, **counts}
    assert [(one["tier"], one["advice"]) for one in report["answers"]] == [
        (1, ["pip install rich"]),
        (2, ["pip install typer"]),
    ]
    assert not home.exists()


def test_runs_of_one_task_do_not_teach_each_other(mem, jsonl):
    runs = [run("Start the app", "rich", day=1), run("start the  app", "rich", day=2), run("Draw", "rich", day=3)]

    printed = mem("replay", jsonl("runs.jsonl", runs)).stdout

    assert "Answered  33%, 1 of 3" in printed


def test_a_temporal_history_is_replayed(mem, jsonl):
    events = [EVENTS[0], event(2, "WorkflowExecutionFailed", failure={"message": "the mast is broken"})]

    assert "1 run met 1 failure" in mem("replay", jsonl("sail.json", [{"events": events}])).stdout


def test_neither_other_work_nor_what_the_error_said_counts_as_saved(mem, jsonl):
    other_work = ran('{"file_path": "NOTES.md", "old_string": "a", "new_string": "b"}', tool="Edit")
    _, failure, fix = pushing()
    failure["text"] += "\nTo push it, use\n\n    git push -u origin cart"
    runs = [
        *(run(f"Step {day}", "rich", ran("ls"), other_work, ran("cat app.py"), day=day) for day in (1, 2)),
        *({"records": [said(f"Publish {day}", "user"), failure, ran("git status"), fix]} for day in (1, 2)),
    ]

    answers = mem.json("replay", jsonl("runs.jsonl", runs))["answers"]

    assert [(one["agrees"], one["steps_saved"]) for one in answers] == [(True, 1), (True, 0)]


def test_briefs_are_shown_with_the_errors_that_they_foretold(mem, jsonl):
    file = jsonl("runs.jsonl", [run(f"Draw chart {day}", "rich", day=day) for day in range(1, 6)])

    report = mem.json("replay", file)

    assert (report["total"]["recurring"], report["total"]["foretold"], report["requests"]) == (2, 2, 5)
    assert [one["task"] for one in report["briefs"]] == ["Draw chart 4", "Draw chart 5"]
    assert "pip install rich" in report["standing_advice"]["default"]
    assert "For the request: Draw chart 5\n[hardwon]" in mem("replay", file).stdout
