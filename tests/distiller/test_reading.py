"""`mem distill` reads each turn once, within its limit, whatever the model does."""

import json
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from hardwon import InvalidInputError, Memory
from hardwon.distiller.ledger import held_ledger
from hardwon.model.distillations import PROMPT_HEADING
from tests.distiller.turns import many, tell, tell_projects, unread, until
from tests.servers.models import NO_LESSONS, Raw
from tests.transcripts import said

RULE = "Our customers hate popups, so keep them out of the checkout"
QUOTE = "hate popups, so keep them out of the checkout"
LESSON = {"lesson": "Keep popups out of the checkout.", "said": [{"turn": 1, "quote": QUOTE}]}


def distilling(**options):
    return subprocess.Popen([sys.executable, "-m", "hardwon", "distill"], stdout=subprocess.DEVNULL, **options)


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def test_it_is_off_until_a_model_is_named(memory, mem):
    tell(memory, RULE)
    assert "the distiller is off" in mem.refuses("distill")
    with pytest.raises(InvalidInputError, match="mem distiller on"):
        memory.distill()


def test_a_lesson_is_stored_when_it_returns_and_no_turn_is_read_twice(memory, model, mem):
    tell(memory, RULE)
    model.script = [json.dumps({"lessons": [LESSON]})]
    assert "Found 1 new lesson" in mem("distill").stdout
    assert QUOTE in memory.proposals().model_dump_json()
    assert mem("distill").stdout == "Nothing is unread.\n"
    assert [prompt.partition("\n")[0] for prompt in model.prompts] == [PROMPT_HEADING]


def test_with_a_service_the_model_runs_on_the_callers_side(memory, serving, scripted, monkeypatch):
    tell(memory, RULE)
    with serving() as (url, _), Memory(url) as remote:
        monkeypatch.setenv("MEM_DISTILL_URL", scripted.url)
        monkeypatch.setenv("MEM_DISTILL_MODEL", "small")
        scripted.script = ["No idea."]
        assert [remote.distill().turns for _ in range(3)] == [0, 1, 0]


def test_a_dry_run_needs_no_model_and_says_what_is_then_sent(memory, scripted, mem, monkeypatch):
    tell(memory, *many(3), "Please log in with password=hunter2hunter2 and check the page")
    expected, shown = mem.json("distill", "--dry-run")["unread"], mem("distill", "--show-prompt").stdout
    assert "It would send 4 turns in 1 call" in mem("distill", "--dry-run").stdout
    mem("distiller", "on", "--url", scripted.url, "--model", "small")
    mem("distill")
    [prompt] = scripted.prompts
    assert (len(prompt), prompt.strip()) == (pytest.approx(expected["characters"], rel=0.05), shown.strip())
    assert "hunter2" not in prompt


def test_a_run_that_has_yet_to_be_learned_is_waited_for(model, mem):
    with Memory(learn_in_background=False) as memory:
        memory.ingest([said(RULE, "user")], wait=False)
    done = mem("distill")
    assert "Waiting for 1 run" in done.stderr
    assert "Read 1 turn" in done.stdout


def test_only_the_named_project_is_read(memory, model, mem):
    tell_projects(memory, 2)
    mem("distill", "--project", "site-1")
    assert ["site 1" in prompt for prompt in model.prompts] == [True]


def test_the_checkouts_instruction_files_are_sent_first_and_only_for_its_project(memory, model, mem, monkeypatch):
    subprocess.run(["git", "init", "--quiet", "shop"], check=True)
    monkeypatch.chdir("shop")
    Path("AGENTS.md").write_text(f"- {LESSON['lesson']}\n")
    for project in ("blog", "shop"):
        tell(memory, RULE, project=project)
    for project in ("blog", "shop"):
        model.script = [json.dumps({"lessons": [LESSON]})]
        mem("distill", "--project", project)
    assert [memory.proposals(project=project).count for project in ("blog", "shop")] == [1, 0]


def test_two_at_once_read_each_turn_once(memory, model):
    tell_projects(memory, 3)
    asked, answer = threading.Event(), threading.Event()
    model.script = [lambda _: asked.set() or (answer.wait(60) and NO_LESSONS)]
    first = threading.Thread(target=memory.distill)
    first.start()
    assert asked.wait(60)
    with distilling(stderr=subprocess.PIPE, text=True) as second:
        assert "Another distiller is reading" in second.stderr.readline()
        answer.set()
    first.join()
    assert (second.returncode, len(model.prompts), len(set(model.prompts))) == (0, 3, 3)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_a_kill_leaves_no_process_is_paid_for_and_is_resumed_at_once(ending, memory, command, mem):
    tell(memory, RULE)
    size = len(memory.distill(dry_run=True).unread.first_prompt)
    command("""child = subprocess.Popen(["sleep", "100"])
open("draft", "w").write(f"{os.getpid()} {child.pid}"); os.rename("draft", "pids"); time.sleep(100)""")
    with distilling() as process:
        until(Path("pids").exists)
        getattr(process, ending)()
    until(lambda: not any(map(is_alive, Path("pids").read_text().split())))
    command(f"print({NO_LESSONS!r})")
    assert memory.distill().turns == 1
    assert f"sent {2 * size:,} characters" in mem("distiller", "status").stdout


def test_what_a_command_leaves_running_is_ended(memory, command):
    tell(memory, RULE)
    command(f'open("pid", "w").write(str(subprocess.Popen(["sleep", "100"]).pid)); print({NO_LESSONS!r})')
    assert memory.distill().turns == 1
    until(lambda: not is_alive(Path("pid").read_text()))


def test_it_stops_at_the_days_limit_and_goes_on_the_next_day(memory, model, mem, monkeypatch):
    tell_projects(memory, 3)
    monkeypatch.setenv("MEM_DISTILL_DAILY_LIMIT", str(memory.distill(dry_run=True).unread.characters * 5 // 6))
    for _ in range(2):
        assert "today's limit" in mem("distill", exits=1).stderr
        assert (len(model.prompts), unread(memory)) == (2, 1)
    with held_ledger(wait=False) as ledger:
        ledger.spending = {datetime.now(UTC).date() - timedelta(days=1): ledger.spent_today}
    mem("distill")
    assert unread(memory) == 0


def test_turning_it_off_ends_a_reading_after_the_call_in_hand(memory, scripted, mem, home):
    tell_projects(memory, 3)
    mem("distiller", "on", "--url", scripted.url, "--model", "small")
    done = memory.distill(on_call=lambda _: mem("distiller", "off"))
    assert (done.calls, done.stopped) == (1, "the distiller has been turned off")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("time.sleep(100)", "gave no answer in 2 s"),
        ("while True: print('la' * 1000)", "gave more than 256 KiB"),
        ("sys.exit('not signed in with ' + os.environ['ACME_KEY'])", "exited with 1: not signed in with [key]"),
        (f"print({NO_LESSONS!r}); sys.exit(3)", "exited with 3"),
        ("print('Happy to help! What would you like?')", "was refused"),
        ("sys.stdout.buffer.write(bytes(range(256)))", "was refused"),
        ("pass", "gave an empty answer"),
    ],
)
def test_a_bad_command_costs_only_time(source, message, memory, command, mem, monkeypatch):
    tell(memory, RULE)
    monkeypatch.setenv("ACME_KEY", "plain-looking")
    monkeypatch.setenv("MEM_DISTILL_TIMEOUT", "2" if "sleep" in source else "60")
    command(source)
    assert message in mem.refuses("distill")
    assert (unread(memory), memory.proposals().count) == (1, 0)


def test_a_command_is_split_into_words_and_no_shell_sees_it(memory, monkeypatch, mem):
    tell(memory, RULE)
    monkeypatch.setenv("MEM_DISTILL_COMMAND", """echo '{"lessons": [], "x": "'$(touch ran)'"}'""")
    mem("distill")
    assert not Path("ran").exists()


def test_a_missing_program_is_named_and_costs_nothing(memory, monkeypatch, mem):
    tell(memory, RULE)
    monkeypatch.setenv("MEM_DISTILL_COMMAND", "no-such-model --fast")
    assert "no-such-model is not found" in mem.refuses("distill")
    assert mem.json("distiller", "status")["spent_today"] == 0


def test_one_bad_batch_does_not_block_the_rest(memory, model):
    tell_projects(memory, 3)
    model.script = [Raw(500)]
    done = memory.distill()
    assert (done.turns, len(done.failures), done.stopped, done.unread.turns) == (2, 1, None, 1)
    assert memory.distill().turns == 1


def test_after_three_failures_in_a_row_it_stops_and_next_time_tries_those_last(memory, model):
    tell_projects(memory, 5)
    model.usual = "No."
    assert memory.distill().stopped == "3 calls failed in a row"
    bad = model.prompts[:]
    model.usual = lambda request: "No." if request["messages"][0]["content"] in bad else NO_LESSONS
    assert (len(bad), memory.distill().turns, unread(memory)) == (3, 2, 3)


def test_a_run_that_is_erased_during_the_call_teaches_nothing(memory, model):
    tell(memory, RULE)
    model.script = [lambda _: memory.forget_project("shop") or json.dumps({"lessons": [LESSON]})]
    assert memory.distill().lessons == 0
    assert memory.status().projects == []
