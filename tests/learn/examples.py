"""Play a rule's example, in the notation of docs/reference/rules.md, through the whole learner."""

import json
import re
from collections import defaultdict
from contextlib import suppress

from hardwon.learn import read_run, read_symptom
from hardwon.learn.advice.speaking import BRIEF
from hardwon.learn.fixes.standing import settle
from hardwon.learn.skills import likeness, merge, read_tasks
from hardwon.model.context import Candidate
from hardwon.model.evidence import Record
from hardwon.model.fixes import Authored, FixEvidence, KnownFix, Origin
from hardwon.recall.tiers import Shortlist
from tests.learn.learning import NOW

_RUN = re.compile(r"(?:(\d) times: )?(?:(log|approved|retired): )?(.*)", re.DOTALL)
_DECISIONS = {"approved": Authored(status="active", status_at=NOW), "retired": Authored(status="retired")}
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
    worked, misses, decided, tasks = defaultdict(list), [], {}, []
    for number, (kind, records) in enumerate(_runs(runs)):
        origin = Origin(run=number, ingest_id=str(number), source=None, is_demonstration=not kind)
        taught = read_run(records)
        misses += [(origin, miss) for miss in taught.misses]
        for found in taught.occurrences:
            key = _error(found.symptom), found.remedy
            worked[key].append((origin, found))
            if kind in _DECISIONS:
                decided[key] = _DECISIONS[kind]
        for task in read_tasks(records, taught, None):
            if tasks:
                likeness(task, tasks)
            tasks += [task] * task.succeeded
    if tasks:
        merge(tasks, ())
    fixes = [_fix(found, misses, decided.get(key, Authored())) for key, found in worked.items()]
    for fix in fixes:
        BRIEF.judge(fix)
    if question:
        _ask(record(question), fixes, misses)


def _runs(text):
    for run in text.split(" ‖ "):
        times, kind, steps = _RUN.fullmatch(run).groups()
        yield from [(kind, [Record(**record(step), timestamp=NOW) for step in steps.split(" → ")])] * int(times or 1)


def _error(one):
    return one.tool, one.signature


def _fix(worked, misses, authored):
    found = worked[0][1]
    in_vain = [(origin, miss) for origin, miss in misses if _error(miss) == _error(found.symptom)]
    standing = settle(FixEvidence(occurrences=worked, misses=in_vain, outcomes=[], authored=authored), NOW, ())
    return KnownFix(id="fix", project="shop", remedy=found.remedy, authored=authored, standing=standing)


def _ask(failure, fixes, misses):
    asked = read_symptom(failure["text"], failure.get("command") or None, failure.get("tool"))
    in_vain = [miss for _, miss in misses if _error(miss) == _error(asked)]
    Shortlist(asked, in_vain, limit=1).consider([Candidate(fix=fix) for fix in fixes])
