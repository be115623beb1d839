from tests.cli.test_ingest_kinds import EVENTS, event
from tests.transcripts import installing, ran, said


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
    assert report["total"] == {"known_runs": 2, **counts}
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
