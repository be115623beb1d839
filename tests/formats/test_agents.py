"""What holds for every agent's log, and what is particular to Gemini CLI, Copilot CLI, OpenCode and Cursor."""

import hashlib
import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from hardwon import InvalidInputError
from hardwon.formats.agents.registry import LOG_FORMATS
from hardwon.formats.agents.runs import Skipped
from hardwon.formats.files import open_values
from hardwon.formats.recognition import read_log, recognise
from hardwon.learn import read_run
from hardwon.learn.errors.failures import Result
from hardwon.learn.steps import read_steps
from hardwon.learn.trust import lineage_of
from hardwon.model.endings import GAP, NO_ENDING
from hardwon.work.deeds import Deeds
from tests.formats import agent_logs as logs
from tests.formats.agent_logs import FAILED, FIXED, FOLDER, PROMPT, REPLY, WITH_RESULTS
from tests.logs import lines

EDITED = f"{FOLDER}/web/page.html"


def read_file(path, session=None):
    with open_values(path, path.name, session) as values:
        return list(read_log(*recognise(values), Skipped(), path))


def results(run):
    return [(one.command, one.text.strip(), one.exit_code) for one in run.records if one.role == "tool_result"]


@pytest.mark.parametrize("agent", WITH_RESULTS)
def test_calls_are_read_without_what_hooks_added_and_teach_their_fix(runs, agent):
    skipped = Skipped()
    [run] = runs(lines(agent(FAILED, FIXED)), skipped)
    assert results(run) == [(FAILED[0], FAILED[1].strip(), 128), FIXED]
    assert (run.folder, run.records[1].cwd, skipped.calls) == (FOLDER, FOLDER, {})
    assert len(read_run(run.records).occurrences) == 1


@pytest.mark.parametrize("agent", [*WITH_RESULTS, logs.cursor])
def test_only_what_was_typed_is_the_persons_and_an_edit_names_its_file(runs, agent):
    [run] = runs(lines(agent(EDITED)))
    assert [(one.role, one.text) for one in run.records[::2]] == [("user", PROMPT), ("assistant", REPLY)]
    assert run.records[0].timestamp.timestamp() * 1000 == logs.START
    deeds = Deeds(FOLDER)
    deeds.follow(read_steps(run.records))
    assert list(deeds.changed) == ["web/page.html"]


@pytest.mark.parametrize("agent", [logs.gemini, logs.copilot, logs.codex, logs.older_codex, logs.cursor])
def test_a_log_that_grows_keeps_its_records(runs, agent):
    rows = agent(FAILED, EDITED, FIXED)
    [whole] = runs(lines(rows))
    for end in range(1, len(rows)):
        for run in runs(lines(rows[:end])):
            assert run.records == whole.records[: len(run.records)]


CHANGES = [
    (logs.gemini, "run_shell_command", "launch"),
    (logs.copilot, '"bash"', '"launch"'),
    (logs.opencode, '"bash"', '"launch"'),
    (logs.gemini, "Process Group PGID", "Group"),
    (logs.gemini, '"command"', '"line"'),
    (logs.copilot, "completed with exit code", "ended with"),
    (logs.copilot, "tool.execution_start", "tool.began"),
    (logs.opencode, '"exit"', '"code"'),
    (logs.opencode, '"command"', '"line"'),
    (logs.codex, '"exit_code"', '"code"'),
    (logs.codex, "CommandExecution", "Process"),
]


@pytest.mark.parametrize(("agent", "old", "new"), CHANGES)
def test_calls_in_a_changed_format_are_counted_and_teach_nothing(runs, agent, old, new):
    skipped = Skipped()
    [run] = runs(lines(agent(FAILED, FIXED)).replace(old, new), skipped)
    assert (results(run), skipped.calls.total()) == ([("", GAP, None)] * 2, 2)
    assert read_steps(run.records) == []


def test_no_step_is_credited_across_a_call_that_is_not_understood(runs):
    broken, passed = ("make", "error: config.h: No such file or directory", 2), ("make", "Built", 0)
    text = lines(logs.opencode(FAILED, FIXED, broken, EDITED, ("./configure", "ok", 0), passed))
    assert len(read_run(runs(text)[0].records).occurrences) == 2
    [fix] = read_run(runs(text.replace("filePath", "uri"))[0].records).occurrences
    assert [action.text for action in fix.actions] == [FIXED[0]]


def places_in(value):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in inside:
        yield value, key
        yield from places_in(inner)


@pytest.mark.parametrize("agent", [*WITH_RESULTS, logs.cursor])
@seed(17)
@settings(max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_a_field_of_any_other_type_breaks_no_reader(agent, data):
    rows = json.loads(json.dumps(agent(FAILED, EDITED)))
    format, _ = recognise(iter([("", rows[0])]))
    places = list(places_in(rows))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(st.sampled_from([None, 7, True, "", "x", [], [None], {}, {"type": []}]))
    for run in LOG_FORMATS[format].read((("", row) for row in rows), Skipped(), None):
        assert [one.source_position for one in run.records] == list(range(len(run.records)))


@pytest.mark.parametrize("agent", [logs.gemini, logs.copilot])
def test_a_copy_of_a_conversation_under_another_id_is_no_second_witness(runs, agent):
    text = lines(agent(FAILED, FIXED))
    [first], [copy] = runs(text), runs(text.replace('"one"', '"two"'))
    assert first.run_id != copy.run_id
    assert set(lineage_of(first.run_id, first.records)) & set(lineage_of(copy.run_id, copy.records))


GEMINI_OUTPUTS = {
    "Output: Exit Code: 7\nProcess Group PGID: 1": ("Exit Code: 7", 0),
    "Output: (empty)\nSignal: 9\nProcess Group PGID: 1": (NO_ENDING, None),
    "Command: make\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 2\nSignal: (none)\n"
    "Background PIDs: (none)\nProcess Group PGID: 1": ("no", 2),
}


@pytest.mark.parametrize("output", GEMINI_OUTPUTS)
def test_geminis_exit_code_is_read_from_its_own_lines(runs, output):
    call = logs.gemini_call(1, "run_shell_command", {"command": "make", "dir_path": "web"}, {"output": output})
    [run] = runs(lines([*logs.gemini(), *call]))
    assert (results(run), run.records[-1].cwd) == ([("make", *GEMINI_OUTPUTS[output])], f"{FOLDER}/web")


def test_geminis_older_document_finds_its_folder_by_the_hash(runs):
    head, _, *messages = logs.gemini(EDITED)
    document = {**head, "projectHash": hashlib.sha256(FOLDER.encode()).hexdigest(), "messages": messages}
    [run] = runs(json.dumps(document, indent=2))
    assert (run.folder, len(run.records)) == (FOLDER, 3)


def test_geminis_folder_is_the_one_noted_beside_its_chats(tmp_path):
    path = logs.save(tmp_path / "shop/chats/session.jsonl", logs.gemini())
    (tmp_path / "shop/.project_root").write_text("/moved/shop\n")
    assert read_file(path)[0].folder == "/moved/shop"


def denied_calls():
    arguments, reason = {"command": "make"}, "error: make is\nnot\nto\nbe\nused"
    blocked = {"error": f"Tool execution blocked: {reason}"}
    yield [*logs.gemini(), *logs.gemini_call(1, "run_shell_command", arguments, blocked, "error")]
    ended = logs.event(
        "tool.execution_complete", toolCallId=1, success=False, error={"message": reason, "code": "denied"}
    )
    yield [*logs.copilot(), logs.copilot_call(1, "bash", arguments, "")[0], ended]
    [session] = logs.opencode(("make", "", 0))
    session["messages"][1]["parts"][0]["state"] |= {"status": "error", "error": f"[hardwon] {reason}"}
    yield [session]
    thrown = f"Script error:\nCommand blocked by PreToolUse hook: {reason}"
    yield [*logs.codex(), *logs.codex_script("await tools.exec_command({cmd: 'make'})", thrown, ending="failed")]


@pytest.mark.parametrize("rows", list(denied_calls()), ids=["gemini", "copilot", "opencode", "codex"])
def test_a_call_that_a_hook_denied_is_stored_and_is_no_step(runs, rows):
    [run] = runs(lines(rows))
    assert ([one[0] for one in results(run)], read_steps(run.records)) == (["make"], [])


def test_copilots_background_command_ends_when_it_is_read(runs):
    started = logs.copilot_call(1, "bash", {"command": "make"}, "<command started in background with shellId: bg>")
    ended = logs.copilot_call(2, "read_bash", {"shellId": "bg"}, "error: no\n<shellId: bg completed with exit code 4>")
    [run] = runs(lines([*logs.copilot(), *started, *ended]))
    assert results(run)[1:] == [("make", "error: no", 4)]


def test_copilots_subagent_is_a_run_that_teaches_no_lessons(runs):
    prompt = {**logs.event("user.message", content="Always look first", source="agent-one"), "agentId": "a"}
    found = runs(lines([*logs.copilot(), prompt]))
    assert [(run.run_id, run.is_subagents) for run in found] == [("copilot:one", False), ("copilot:one:a", True)]


def test_opencodes_database_reads_as_its_export_and_is_left_unchanged(runs, tmp_path):
    child = logs.opencode(name="ses_sub")
    child[0]["info"]["parentID"] = "ses_one"
    sessions = [*logs.opencode(FAILED, FIXED), *child, *logs.opencode(name="ses_two")]
    path = logs.save_database(tmp_path / "open code?.db", sessions)
    before = path.read_bytes()
    assert read_file(path) == runs(lines(sessions))
    assert [run.is_subagents for run in read_file(path, "ses_one")] == [False, True]
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"no database" * 100, None], ids=["empty", "text", "missing"])
def test_another_database_is_refused_by_name(tmp_path, content):
    if content is not None:
        (tmp_path / "other.db").write_bytes(content)
    with pytest.raises(InvalidInputError, match=r"other\.db: it cannot be read as OpenCode's database"):
        read_file(tmp_path / "other.db")


@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize("format", [None, "opencode"])
def test_what_is_broken_in_the_only_line_of_opencodes_export_is_named(runs, ending, format):
    [session], skipped = logs.opencode(FAILED, FIXED), Skipped()
    assert len(runs(json.dumps(session) + '{"info": {"id' + ending, skipped, format)) == 1
    assert [problem.partition(",")[0] for problem in skipped.broken] == ["line 1"]


@pytest.mark.parametrize("ending", ["", "\n"])
def test_opencodes_export_that_is_cut_off_is_refused_for_that(runs, ending):
    [session] = logs.opencode(FAILED, FIXED)
    with pytest.raises(InvalidInputError, match=r"line 1, column \d+: not valid JSON"):
        runs(json.dumps(session)[:-20] + ending, format="opencode")


def test_opencodes_unfinished_reply_waits_and_a_forks_copies_are_left_out(runs):
    [session] = logs.opencode(FAILED, FIXED)
    del session["messages"][-1]["info"]["time"]["completed"]
    session["info"]["time"]["created"] += 1500
    assert [one.command for one in runs(lines([session]))[0].records] == [FIXED[0]]


def test_the_words_that_cursors_buttons_send_are_not_the_persons(runs):
    sent = "Carts\\n\\nImplement the plan as specified, it is attached. Never edit the plan."
    assert runs(lines(logs.cursor()).replace(PROMPT, sent))[0].records[0].text == "Carts"


def test_cursors_calls_neither_fail_nor_pass(tmp_path):
    rows = logs.cursor(FAILED, EDITED, ("pytest", "", 0), FIXED)
    [run] = read_file(logs.save(tmp_path / "gone-shop/agent-transcripts/abc/abc.jsonl", rows))
    assert (run.run_id, run.folder) == ("cursor:abc", FOLDER)
    assert {step.result for step in read_steps(run.records)} == {Result.UNFINISHED}
