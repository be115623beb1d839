"""Write runs briefly, and learn skills from them without a store."""

import json

from hardwon.learn import read_run
from hardwon.learn.skills import likeness, merge, read_tasks
from hardwon.model.evidence import Record


def asks(text):
    return {"role": "user", "text": text}


def says(text):
    return {"role": "assistant", "text": text}


def ran(command, output="ok"):
    return {"role": "tool_result", "command": command, "text": output, "exit_code": 0}


def failed(command, output):
    return ran(command, output) | {"exit_code": 1}


def called(tool, output="{}", **arguments):
    return {"role": "tool_result", "tool": tool, "command": json.dumps(arguments), "text": output}


def cell(code, output=""):
    return {"role": "tool_result", "tool": "python", "command": code, "text": output}


def tasks_of(*records, success=None):
    run = [Record(**record) for record in records]
    return read_tasks(run, read_run(run), success)


def task_of(*records, success=None):
    (task,) = tasks_of(*records, success=success)
    return task


def skill_of(*runs, bypasses=()):
    """The runs must be alike."""
    tasks = [task_of(*run) for run in runs]
    assert all(task.succeeded and task.anchor == tasks[0].anchor and likeness(task, tasks[:1]) for task in tasks)
    return merge(tasks, bypasses)


def actions(skill):
    """An optional step ends in a question mark."""
    return [step.action + ("" if step.required else "?") for step in skill.steps]


def deployment(request, name, *, before=(), after=()):
    return [
        asks(request),
        *before,
        ran(f"kubectl apply -f {name}.yaml"),
        ran(f"kubectl rollout status deployment/{name}"),
        *after,
    ]
