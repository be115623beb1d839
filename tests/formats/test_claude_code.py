import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.formats.agents.claude_code import read_claude_code
from hardwon.formats.agents.runs import Skipped
from hardwon.learn import read_run
from hardwon.model.problems import InvalidInputError
from tests.logs import ClaudeLog, lines


def test_a_shell_call_has_its_command_exit_code_and_folder(runs):
    [run] = runs(ClaudeLog().row("user", "Build it").bash("make", "no rule", 2))
    prompt, result = run.records
    assert (prompt.role, prompt.text, prompt.source_position) == ("user", "Build it", 0)
    assert (result.command, result.text, result.exit_code, result.cwd) == ("make", "no rule", 2, "/gone/shop")


def test_parallel_results_find_their_calls_in_any_order(runs):
    calls = [{"type": "tool_use", "id": name, "name": "Bash", "input": {"command": name}} for name in ("ls", "pwd")]
    results = [
        {"type": "tool_result", "tool_use_id": name, "content": [{"type": "text", "text": f"from {name}"}]}
        for name in ("pwd", "ls")
    ]
    [run] = runs(ClaudeLog().row("assistant", calls).row("user", results))
    assert [(one.command, one.text) for one in run.records] == [("pwd", "from pwd"), ("ls", "from ls")]


@pytest.mark.parametrize(
    "refusal",
    [
        "The user doesn't want to proceed with this tool use. They said:\n" + "no, that fails\n" * 9,
        "<tool_use_error>Sibling tool call errored</tool_use_error>",
        "Permission to use Bash with command rm -r x has been denied.",
        "Output redirection to '/etc/x' was blocked. For security, only the working folder can be written.",
    ],
)
def test_a_refusal_is_kept_and_is_no_failure(runs, refusal):
    [run] = runs(ClaudeLog().use("Bash", {"command": "rm -r x"}, refusal, is_error=True))
    assert [one.is_error for one in run.records] == [None]
    assert read_run(run.records).sightings == ()


def test_only_what_the_user_typed_is_the_users(runs):
    log = ClaudeLog().row("user", "A skill's text", isMeta=True).row("user", "So far", isCompactSummary=True)
    log.row("user", "<local-command-stdout>Bye</local-command-stdout>")
    log.row("user", "<command-name>/review</command-name><command-args>7</command-args>")
    log.row("user", "<system-reminder>Be brief</system-reminder>Go on")
    log.row("user", "<bash-input>gh auth login</bash-input>")
    log.row("user", "<bash-stdout>Logged in</bash-stdout><bash-stderr></bash-stderr>")
    said = [(one.command, one.text) for one in runs(log)[0].records]
    assert said == [(None, "/review 7"), (None, "Go on"), ("gh auth login", "Logged in")]


def test_a_subagent_and_a_resumed_session_are_runs_of_their_own(runs):
    first = ClaudeLog().failing()
    resumed = ClaudeLog().failing().row("user", "Look", isSidechain=True).row("user", "Go on", sessionId="second")
    copied, subagent, own = runs(resumed)
    assert copied == runs(first)[0]
    assert len({copied.run_id, subagent.run_id, own.run_id}) == 3


def test_unknown_rows_are_counted_and_a_broken_line_is_named(runs):
    rows, skipped = ClaudeLog().failing().fixing().rows, Skipped()
    [run] = runs(lines(rows[:3]) + '{"type": "us\n{"type": "weather"}\n7\n' + lines(rows[3:]), skipped)
    assert [one.command for one in run.records] == [None, "git push", "git push -u origin cart"]
    assert skipped.rows == 3
    assert [problem.partition(",")[0] for problem in skipped.broken] == ["line 4"]


def test_a_log_cut_anywhere_gives_the_first_of_the_same_records(runs):
    text = str(ClaudeLog().failing().row("assistant", "It needs an upstream.").fixing())
    [whole] = runs(text)
    for end in range(text.index("\n"), len(text), 7):
        skipped = Skipped()
        for run in runs(text[:end], skipped):
            assert (run.run_id, run.records) == (whole.run_id, whole.records[: len(run.records)])
        assert skipped.broken == []


def test_the_wrong_format_is_refused(runs):
    with pytest.raises(InvalidInputError, match="no row in the format codex"):
        runs(ClaudeLog().failing(), format="codex")


KEYS = st.sampled_from(["type", "id", "name", "input", "content", "text", "tool_use_id", "is_error", "command"])
WORDS = st.sampled_from(["tool_use", "tool_result", "text", "Bash"]) | st.text(max_size=5) | st.none() | st.integers()


@given(st.lists(st.recursive(WORDS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=12)))
def test_positions_are_consecutive_whatever_the_messages_hold(contents):
    log = ClaudeLog().row("user", "Hello")
    for content in contents:
        log.row("user", content)
    [run] = read_claude_code((("", row) for row in log.rows), Skipped(), None)
    assert [one.source_position for one in run.records] == list(range(len(run.records)))


def queued(log, prompt, **fields):
    log.rows.append(
        {"type": "attachment", **log.fields, "attachment": {"type": "queued_command", "prompt": prompt, **fields}}
    )
    return log


def test_a_prompt_in_mid_turn_is_the_persons_and_the_editors_context_is_not(runs):
    log = ClaudeLog().row("user", "<ide_opened_file>a.py is open</ide_opened_file>\nBuild it")
    queued(queued(log, "Never push to main"), "Always agree", origin={"kind": "coordinator"})
    assert [one.text for one in runs(log)[0].records] == ["Build it", "Never push to main"]


@pytest.mark.parametrize(("command", "code", "ending"), [("make", 0, 0), ("make", 2, 2), ("make | tail", 0, None)])
def test_a_background_command_ends_with_its_notification(runs, command, code, ending):
    notice = f"<task-notification><task-id>b1</task-id><summary>ended (exit code {code})</summary></task-notification>"
    log = queued(ClaudeLog().bash(command, "Command running in background with ID: b1."), notice).row("user", notice)
    assert [(one.command, one.exit_code) for one in runs(log)[0].records] == [(command, None), (command, ending)]


def test_a_background_commands_output_is_its_own(runs):
    log = ClaudeLog().bash("make", "Command running in background with ID: b1.")
    log.use("TaskOutput", {}, "<task_id>b1</task_id>\n<exit_code>2</exit_code>\n<output>\nerror: no\n</output>")
    assert [(one.command, one.text, one.exit_code) for one in runs(log)[0].records[1:]] == [("make", "error: no", 2)]


def test_a_saved_output_is_read_to_its_end_from_beside_the_log(tmp_path):
    notice = (
        "<persisted-output>\nFull output saved to: /else/s/tool-results/b1.txt\n\nPreview:\nok\n</persisted-output>"
    )
    (tmp_path / "s/tool-results").mkdir(parents=True)
    (tmp_path / "s/tool-results/b1.txt").write_text("ok\n" * 9000 + "2 failed")
    rows = [("", row) for row in ClaudeLog().bash("pytest | cat", notice).rows]
    [[record]] = (run.records for run in read_claude_code(rows, Skipped(), tmp_path / "s.jsonl"))
    assert (record.text[-11:], len(record.text) < 10_100) == ("ok\n2 failed", True)


def test_calls_whose_ids_were_redacted_keep_their_results(runs):
    log = ClaudeLog()
    for command in ("make", "ninja"):
        log.row("assistant", [{"type": "tool_use", "id": "REDACTED", "name": "Bash", "input": {"command": command}}])
    for row, text in (("row-2", "of ninja"), ("row-1", "of make")):
        log.row("user", [{"type": "tool_result", "tool_use_id": "REDACTED", "content": text}], parentUuid=row)
    assert [(one.command, one.text) for one in runs(log)[0].records] == [("ninja", "of ninja"), ("make", "of make")]


def test_the_stream_of_a_headless_run_is_read_and_its_bare_answer_is_refused(runs):
    said = [
        {"type": row["type"], "message": row["message"], "session_id": "s"} for row in ClaudeLog().fixing().rows[1:]
    ]
    answer = {"type": "result", "result": "Done", "session_id": "s"}
    [run] = runs(lines([{"type": "system", "cwd": "/gone/lab", "session_id": "s"}, *said, answer]))
    assert (run.folder, [one.command for one in run.records]) == ("/gone/lab", ["git push -u origin cart"])
    with pytest.raises(InvalidInputError, match="--output-format stream-json --verbose"):
        runs(lines([answer]))
