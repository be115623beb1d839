"""Play a rule's example, in the notation of docs/rules.md, through the whole learner."""

import json
import re
from contextlib import suppress

from hardwon.learn import read_run, read_symptom
from hardwon.learn.advice.fit import fit
from hardwon.learn.skills import likeness, merge, read_tasks
from hardwon.model.evidence import Record
from tests.learn.learning import NOW

_STEP = re.compile(r"(.*?)(?: ([✓✗…])(?: (.*))?)?", re.DOTALL)
_ENDINGS = {"✓": {"exit_code": 0}, None: {"exit_code": 0}, "✗": {"exit_code": 1}, "…": {}}


def record(text):
    if said := re.fullmatch(r"(user|agent): (.*)", text, re.DOTALL):
        return {"role": "user" if said[1] == "user" else "assistant", "text": said[2]}
    command, mark, output = _STEP.fullmatch(text).groups()
    return {"role": "tool_result", "text": output or "", **_ENDINGS[mark], **_call(command)}


def _call(command):
    if edit := re.fullmatch(r"edit (\S+): (.*) => (.*)", command, re.DOTALL):
        arguments = dict(zip(("file_path", "old_string", "new_string"), edit.groups(), strict=True))
        return {"tool": "Edit", "command": json.dumps(arguments)}
    if write := re.fullmatch(r"write (\S+): (.*)", command, re.DOTALL):
        return {"tool": "Write", "command": json.dumps({"file_path": write[1], "content": write[2]})}
    tool, _, arguments = command.partition(" ")
    with suppress(ValueError):
        if isinstance(json.loads(arguments), dict):
            return {"tool": tool, "command": arguments}
    return {"command": command}


def play(example):
    runs, _, question = example.partition(" ? ")
    occurrences, tasks = [], []
    for run in runs.split(" ‖ "):
        records = [Record(**record(text), timestamp=NOW) for text in run.split(" → ")]
        lessons = read_run(records)
        occurrences += lessons.occurrences
        for task in read_tasks(records, lessons, None):
            if tasks:
                likeness(task, tasks)
            tasks += [task] * task.succeeded
    if tasks:
        merge(tasks, ())
    if question:
        failure = record(question)
        asked = read_symptom(failure["text"], failure["command"] or None, failure.get("tool"))
        for occurrence in occurrences:
            fit(asked, occurrence.symptom, occurrence.actions, None)
