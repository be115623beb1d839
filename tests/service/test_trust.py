"""Three levels of trust: anything is listed, an answer needs a true confirmation, and a brief needs agreement."""

import json
from itertools import count

import pytest

from tests.transcripts import NO_UPSTREAM, failed, installing, pushing, ran, said

NO_ENV = "withenv: error: profile 'dev' is not set up on this machine"
UNKNOWN = "An error occurred while running the tool. Please try again."
_days = count(1)


def log(memory, *records, session=None, opening=None, day=None):
    """As an agent's own log is stored."""
    number = next(_days)
    stamp = f"2026-03-02T09:{(day or number) // 60 % 60:02}:{(day or number) % 60:02}Z"
    run_id = f"claude-code:{session or number}:{opening or number}"
    return memory.ingest([{**record, "timestamp": stamp} for record in records], run_id=run_id)


def unwrapping(command="make docs"):
    return [said("Carry on with the plan", "user"), failed(f"withenv {command}", NO_ENV), ran(command, "done")]


def guessing():
    return [failed("./pack.sh", "error: the manifest is sealed"), ran("./tools/thaw"), ran("./pack.sh", "ok")]


def steps(answer):
    return [match.steps for match in answer.matches]


def test_one_log_answers_its_error_and_is_not_volunteered(memory):
    log(memory, *installing())
    assert steps(memory.context(installing()[0]["text"], command="python app.py")) == [["pip install pyyaml"]]
    assert memory.brief("Run python app.py").text == memory.brief().text == ""


@pytest.mark.parametrize("vouch", ["another log", "approval", "demonstration"])
def test_a_fix_is_volunteered_once_someone_else_vouches_for_it(memory, vouch):
    log(memory, *installing())
    if vouch == "approval":
        memory.edit(memory.fixes().fixes[0].id, status="active")
    else:
        (memory.ingest(installing()) if vouch == "demonstration" else log(memory, *installing()))
    assert "pip install pyyaml" in memory.brief("Run python app.py").text


@pytest.mark.parametrize("kin", [{"session": "one"}, {"opening": "first-row", "day": 7}], ids=["subagents", "forks"])
def test_a_conversation_agrees_only_once(memory, kin):
    for _ in range(3):
        log(memory, *installing(), **kin)
    assert [fix.successes for fix in memory.fixes().fixes] == [1]
    assert memory.brief().text == ""


def test_a_guess_is_listed_at_once_and_offered_when_a_second_log_agrees(memory):
    def ask():
        return memory.context(guessing()[0]["text"], command="./pack.sh", why=True)

    log(memory, *guessing())
    [fix] = memory.fixes().fixes
    assert not ask().matches
    assert [(one.id, [reason.rule for reason in one.reasons]) for one in ask().withheld] == [
        (fix.id, ["answer.rests_on_one_log", "doubt.is_a_guess"])
    ]
    log(memory, *guessing())
    assert (steps(ask()), ask().withheld) == ([["./tools/thaw"]], [])


@pytest.mark.parametrize("command", ["git push", "git pull"])
def test_an_error_that_names_nothing_gets_no_other_runs_correction(memory, command):
    memory.ingest([failed("git push", UNKNOWN), ran("git push -u origin cart")])
    assert not memory.context(UNKNOWN, command=command).matches


def test_an_editor_that_says_what_to_do_is_not_echoed(memory):
    error = "Found 2 matches of the string to replace. Provide more context to identify the instance."

    def edit(old):
        return json.dumps({"file_path": "cart.go", "old_string": old, "new_string": "total := 2"})

    for _ in range(3):
        log(memory, failed(edit("total := 1"), error, tool="Edit"), ran(edit("total := 1 // net"), "Done", tool="Edit"))
    answer = memory.context(error, command=edit("tax := 1"), tool="Edit")
    assert (answer.matches, memory.brief().text, memory.fixes(status="active").fixes) == ([], "", [])


def test_what_keeps_going_wrong_is_said_first_whatever_the_task(memory):
    memory.remember("Write the changelog by hand", "No generated changelogs.", kind="correction", verified=True)
    for command in ("make docs", "cargo check"):
        log(memory, *unwrapping(command))
    assert NO_ENV not in memory.brief("Write the changelog").text
    log(memory, *unwrapping("go vet ./..."))
    for text in (memory.brief("Write the changelog").text, memory.brief().text):
        assert text.index(NO_ENV) < text.index("by hand")
        assert "Worked 3 times of 3" in text


def test_what_has_stopped_going_wrong_is_only_standing_advice(memory):
    for _ in range(3):
        log(memory, *unwrapping())
    for _ in range(20):
        log(memory, ran("make docs", "done"))
    assert memory.brief("Write the changelog").text == ""
    assert NO_ENV in memory.brief().text


def test_a_rule_that_the_linter_keeps_finding_is_standing_advice_without_any_runs_edit(memory):
    for name in ("file.Close", "db.Ping", "conn.Flush"):
        finding = f"cart.go:9:2: Error return value of `{name}` is not checked (errcheck)\n\t{name}()"
        edit = json.dumps({"file_path": "cart.go", "old_string": f"{name}()", "new_string": f"return {name}()"})
        log(memory, failed("task lint", finding), ran(edit, tool="Edit"), ran("task lint"))
    assert "is not checked (errcheck)" in memory.brief().text
    assert "replace" not in memory.brief().text
    assert memory.brief("task lint").text == ""


def test_following_adapted_advice_adds_to_the_fix(memory):
    for branch in ("cart", "login"):
        log(memory, *pushing(branch))
    [fix] = memory.fixes().fixes
    assert fix.successes == 2
    assert [error.fix_id for error in memory.errors(solved=True).errors] == [fix.id] * 2
    for branch, tier in (("cart", 1), ("login", 1), ("search", 2)):
        [match] = memory.context(NO_UPSTREAM.format(branch), command="git push").matches
        assert (match.id, match.tier, match.steps) == (fix.id, tier, [f"git push -u origin {branch}"])


def test_each_package_is_a_fix_of_its_own(memory):
    for name in ("rich", "typer"):
        log(memory, *installing(name, f"pip install {name}"))
    assert len(memory.fixes().fixes) == 2


def test_new_steps_start_untried(memory):
    for _ in range(3):
        log(memory, *installing())
    [fix] = memory.fixes().fixes
    memory.outcome(fix.id, True)
    memory.edit(fix.id, steps=["uv sync"])
    log(memory, *installing())
    assert memory.get(fix.id).fix.successes == 0
    log(memory, *installing(remedy="uv sync"))
    memory.outcome(fix.id, True)
    assert memory.get(fix.id).fix.successes == 2


def test_steps_that_are_only_respelled_keep_their_record(memory):
    log(memory, *installing())
    [fix] = memory.fixes().fixes
    memory.outcome(fix.id, True)
    assert memory.edit(fix.id, steps=["python -m pip install -q PyYAML"]).fix.successes == 2


def test_a_fix_that_its_failures_retired_is_offered_again_once_corrected(memory):
    log(memory, *installing())
    [fix] = memory.fixes().fixes
    assert [memory.outcome(fix.id, False).status for _ in range(3)][-1] == "retired"
    memory.edit(fix.id, steps=["uv sync"])
    assert steps(memory.context(installing()[0]["text"], command="python app.py")) == [["uv sync"]]


def test_a_fix_in_doubt_says_so_until_a_second_run_agrees(memory):
    log(memory, *guessing())
    assert memory.fixes().fixes[0].is_in_doubt
    log(memory, *guessing())
    assert not memory.fixes().fixes[0].is_in_doubt


def test_an_error_whose_fix_is_withheld_is_not_counted_as_solved(memory):
    log(memory, *guessing())
    assert memory.context(guessing()[0]["text"], command="./pack.sh").is_withheld
    assert [error.fix_id for error in memory.errors(solved=False).errors] == [None]

    memory.edit(fix := memory.fixes().fixes[0].id, status="active")
    assert not memory.context(guessing()[0]["text"], command="./pack.sh").is_withheld
    assert [error.fix_id for error in memory.errors(solved=True).errors] == [fix]


def test_a_recurring_error_is_still_said_first_after_its_fix_is_corrected(memory):
    for _ in range(3):
        log(memory, *guessing())
    memory.edit(memory.fixes().fixes[0].id, steps=["./tools/unseal"])

    for brief in (memory.brief(), memory.brief("Write the release notes")):
        assert "keep coming back" in brief.text
        assert ("unseal" in brief.text, "thaw" in brief.text) == (True, False)


def test_an_error_that_few_conversations_meet_is_left_to_the_standing_advice(memory):
    for _ in range(3):
        log(memory, *unwrapping())
        log(memory, ran("make docs", "done"))

    assert memory.brief("Write the release notes").text == ""
    assert "without `withenv`" in memory.brief().text
    assert "without `withenv`" in memory.brief("Run withenv make docs").text


def test_subagents_and_mere_talk_do_not_make_an_error_of_every_conversation_look_rare(memory):
    for session in ("one", "two", "three"):
        log(memory, *unwrapping(), session=session)
        log(memory, said("What is a monad?", "user"))
        for _ in range(4):
            log(memory, ran("ls", "docs"), session=session)

    assert "without `withenv`" in memory.brief("Write the release notes").text


def test_a_name_that_differs_from_run_to_run_is_left_open_in_a_brief(memory):
    for branch in ("cart", "login", "feed"):
        log(memory, failed("git push", NO_UPSTREAM.format(branch)), ran(f"git push -u origin {branch}", "pushed"))

    assert "git push -u origin <name>" in memory.brief().text


def test_a_fix_that_several_names_share_is_adapted_from_the_run_that_suits_the_question(memory):
    error = "error: cannot open '{}': No such file or directory"
    for command, missing, folder in [("./job", "ckpt/pre/", "ckpt/pre/")] * 2 + [
        ("./job out/a.csv", "out/a.csv", "out")
    ]:
        log(memory, failed(command, error.format(missing)), ran(f"mkdir -p {folder}"), ran(command, "ok"))

    assert len(memory.fixes().fixes) == 1
    assert steps(memory.context(error.format("www/a.csv"), command="./job www/a.csv")) == [["mkdir -p www"]]


def test_a_wrapper_that_keeps_failing_is_dropped_from_any_command(memory):
    for command in ("make docs", "cargo check", "go vet"):
        log(memory, *unwrapping(command))

    assert "without `withenv`" in memory.brief().text
    assert memory.context(NO_ENV, command="withenv npm test").matches[0].steps == ["npm test"]


def test_the_prose_that_a_failed_call_carried_draws_its_fix_into_no_brief(memory):
    for title in ("Review the cart", "Review the login page"):
        call = {"title": title, "team": "shop"}
        sent = [json.dumps(call | {"team": team}) for team in ("shop", "Shop")]
        error = "Error: no team is named shop. Did you mean Shop?"
        log(memory, failed(sent[0], error) | {"tool": "file_ticket"}, ran(sent[1], "filed") | {"tool": "file_ticket"})

    assert [fix.successes for fix in memory.fixes().fixes] == [2]
    assert memory.brief("review the cart").fixes == []
