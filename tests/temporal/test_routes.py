from dataclasses import replace

import pytest
from temporalio.testing import ActivityEnvironment

from hardwon import InvalidInputError
from hardwon.temporal import Assignment, PastDecision, Route, read_routes
from hardwon.temporal.learning.choosing import choose, most_relevant
from hardwon.temporal.learning.commands import run_command
from hardwon.temporal.learning.shapes import Task


def test_arguments_stay_as_they_are_spelled(tmp_path):
    (path := tmp_path / "r.yaml").write_text("\ufeffroutes:\r\n- {name: a, task: t, command: [x, no, 010, 1.10]}")

    assert [(one.command, one.cwd) for one in read_routes(path)] == [(["x", "no", "010", "1.10"], tmp_path)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- {name: a, task: t, command: ls -l}", "no shell"),
        ("- {name: a, task: t}", "exactly one"),
        ("- &a {name: a, task: t, activity: b}\n- *a", "2 routes are named"),
        ("routes: [", "line 1"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "r.yaml").write_text(text)

    with pytest.raises(InvalidInputError, match=cause):
        read_routes(path)


def test_each_context_gets_the_route_that_works_in_it():
    routes, past = [Route(name=name, task="debug", activity=name) for name in ("logs", "limits")], []
    works = {"CrashLoopBackOff": "logs", "OOMKilled": "limits"}
    for number, reason in enumerate([*works] * 15):
        task = Task("kubectl", "debug", f"{reason} x{number}f9k2")
        action = choose(task, routes, most_relevant(task, past)).route
        made = PastDecision(str(number), task.task, task.context, action, timestamp=f"{number:02}")
        past.append(replace(made, success=action == works[reason]))

    assert [one.id for one in past if not one.success] == ["1"]


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("command", "context", "success", "outcome"),
    [
        (["echo", "{context}"], "$(id); x", True, "$(id); x"),
        (["echo", "{context}"], "--all", False, "begins with a dash"),
        (["cat"], "", True, '"past_decisions": []'),
        (["no-such-program"], "", False, "No such file"),
        (["sh", "-c", "echo begun; sleep 60"], "", False, "begun\nerror: timed out"),
        (["sh", "-c", """echo '{"success": false, "outcome": "no"}' > "$MEM_REPORT_FILE" """], "", False, "no"),
    ],
)
async def test_a_command_runs_without_a_shell_and_within_its_time(command, context, success, outcome):
    route = Route(name="a", task="t", command=command, timeout=0.5 if "timed" in outcome else 30)

    report = await ActivityEnvironment().run(run_command, route, Assignment("tool", "t", context))

    assert report.success is success
    assert outcome in report.outcome
