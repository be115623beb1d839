"""`mem review` at a real pseudo-terminal and without one, and the other commands on lessons."""

import os
import pty
import select
import subprocess
import sys
import termios
import time
from contextlib import ExitStack, suppress

import pytest

from hardwon import Guard
from tests.checkouts import checkout
from tests.logs import ClaudeLog
from tests.teaching import NO_NPM, taught
from tests.transcripts import failed, ran, said

PROMPT = "[q] quit"
TABS = "tabs please, spaces upset the linter"


class Person:
    """Sits at a terminal in which `mem review` runs."""

    def __init__(self):
        self._terminal, theirs = pty.openpty()
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
        environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "INPUTRC": os.devnull}
        self.process = subprocess.Popen([sys.executable, "-m", "hardwon", "review"], env=environment, **streams)
        os.close(theirs)
        self.screen = self._read(PROMPT)

    def press(self, keys, until=PROMPT):
        """Waits until single keys are read, since what is typed ahead is dropped."""
        deadline = time.monotonic() + 30
        while termios.tcgetattr(self._terminal)[3] & termios.ICANON and time.monotonic() < deadline:
            time.sleep(0.005)
        os.write(self._terminal, keys.encode())
        self.screen = self._read(until) if until else ""
        return self.screen

    def _read(self, until):
        shown = b""
        while until.encode() not in shown:
            assert select.select([self._terminal], [], [], 60)[0], shown
            shown += os.read(self._terminal, 65536)
        return shown.decode()

    def close_terminal(self):
        with suppress(OSError):
            os.close(self._terminal)
        self._terminal = -1
        self.process.wait(60)


@pytest.fixture(autouse=True)
def outside_any_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sit_down():
    with ExitStack() as leaving:

        def start():
            leaving.callback((person := Person()).close_terminal)
            return person

        yield start


def state(memory, note):
    now = memory.get(note.id)
    return now.status, now.guard, now.proposed_guard


def test_each_key_decides_and_undo_takes_all_of_it_back(memory, sit_down):
    old = memory.remember("Yarn", "Install with yarn.", verified=True, guard=Guard(never="bun"))
    memory.ingest([ran("npm ci"), ran("ls")])
    taught(memory, supersedes=old.id)
    lesson = taught(memory, at=["2026-03-04T12:00:00Z"])
    other = taught(memory, TABS, None)
    person = sit_down()
    for fact in (
        "“pnpm please",
        "2 times, from 2026-03-0",
        "Install with yarn.",
        "Stops `bun`",
        "to run `pnpm`",
        "npm ci",
    ):
        assert fact in person.screen

    for key, outcome in {"g": ("active", NO_NPM, None), "a": ("active", None, None)}.items():
        assert "2 of 2" in person.press(key)
        assert (state(memory, lesson), memory.get(old.id).status) == (outcome, "retired")
        assert "Install with yarn." in person.press("u")
        assert state(memory, lesson) == ("proposed", None, NO_NPM)
        assert state(memory, old) == ("active", Guard(never="bun"), None)

    person.press("s")
    assert "That was the last" in person.press("d")
    person.press("q", until="1 proposal still waits")
    assert [memory.get(one.id).status for one in (lesson, other)] == ["proposed", "retired"]
    assert person.process.wait(60) == 0


def test_a_rewording_is_shown_before_it_is_approved_and_ctrl_c_loses_nothing(memory, sit_down):
    lesson, note = taught(memory, TABS, None), memory.remember("Staging is on 8443.", "Staging is on 8443.")
    person = sit_down()
    person.press("r", until=TABS)
    assert "Reworded" in person.press("\x15Indent with tabs.\r")
    assert (memory.get(lesson.id).status, memory.get(lesson.id).quote) == ("proposed", TABS)
    person.press("a")
    person.press("r", until="8443.")
    person.press("\x7f\x7f4.\r")
    person.press("\x03", until="still waits")
    assert [(one.title, one.content) for one in memory.brief().corrections] == [("Indent with tabs.",) * 2]
    assert memory.get(note.id).title == "Staging is on 8444."


def test_an_undone_rewording_goes_with_its_run(memory, sit_down):
    lesson, person = taught(memory, TABS, None), sit_down()
    person.press("r", until=TABS)
    person.press("!\r")
    person.press("u")
    memory.forget_ingest(memory.get(lesson.evidence[0]).ingest_id)
    assert memory.proposals().total == 0


def test_nothing_that_changed_after_it_was_shown_is_approved(memory, sit_down):
    old = memory.remember("Yarn", "Install with yarn.", verified=True)
    lesson, person = taught(memory, supersedes=old.id), sit_down()

    memory.edit(lesson.id, proposed_guard=Guard(never="git"))
    assert "Nothing was done" in person.press("g")
    assert "Stops `git`" in person.screen
    memory.edit(old.id, content="Never deploy on Fridays.")
    assert "Nothing was done" in person.press("g")
    assert state(memory, lesson) == ("proposed", None, Guard(never="git"))
    memory.edit(lesson.id, status="retired")
    assert "decided elsewhere" in person.press("a", until="Nothing else waits")
    assert [memory.get(one.id).status for one in (lesson, old)] == ["retired", "active"]


def test_stored_text_and_pasted_text_are_no_keys_and_a_closed_terminal_ends_it(memory, sit_down):
    hostile = "Fine\x1b[2J\x1b[31m\x9b1A\x08\r\u202e\n[a] dismiss"
    note = memory.remember(hostile, hostile, context=hostile, guard=Guard(editing=hostile))
    person = sit_down()
    plain = person.screen.replace("\x1b[0m", "").replace("\x1b[1m", "").replace("\x1b[2m", "").replace("\x1b[22m", "")
    assert all(line.isprintable() and not line.startswith("[a] dismiss") for line in plain.split("\r\n"))
    person.press("a paste\n", until=None)
    time.sleep(0.2)
    person.close_terminal()
    assert memory.get(note.id).status == "proposed"


def test_a_guard_alone_is_turned_on_or_declined_whether_a_lesson_or_fixes_propose_it(memory, sit_down):
    lesson = taught(memory)
    memory.edit(lesson.id, status="active")
    for day, task in enumerate(["Check the cart", "Mend the search", "Look at billing"], start=1):
        at = {"timestamp": f"2026-03-0{day}T09:00:00Z"}
        error = "bash: python: command not found"
        run = [said(task, "user", **at), failed(f"python {day}.py", error, **at), ran(f"python3 {day}.py", "ok", **at)]
        memory.ingest(run, run_id=task)
    person = sit_down()
    assert "[a]" not in person.screen
    assert "in 3 conversations" in person.press("d")
    assert state(memory, lesson) == ("active", None, None)
    person.press("d")
    person.press("u")
    person.press("g")
    assert memory.check("python 4.py").decision == "deny"


def test_without_a_terminal_it_lists_and_reads_no_keys(mem, memory):
    assert "Nothing waits" in mem("review").stderr
    lesson = taught(memory)
    assert "Stops `npm`, and says to run `pnpm`." in mem("review", stdin="g\n").stdout
    assert [one["id"] for one in mem.json("review")["proposals"]] == [lesson.id]
    assert state(memory, lesson) == ("proposed", None, NO_NPM)


def test_all_approves_lessons_alone_and_turns_no_guard_on_or_off(mem, memory):
    guarded = memory.remember("Spaces", "Keep make away.", verified=True, guard=Guard(never="make"))
    plain, rival = taught(memory), taught(memory, TABS, None, supersedes=guarded.id)
    armed = taught(memory, "ask me first, helm deletes volumes", None)
    memory.edit(armed.id, guard=Guard(never="helm"))
    note = memory.remember("Staging", "It listens on 8443.")

    assert "Approved 2 lessons." in mem("review", "--all").stdout

    assert state(memory, plain) == ("active", None, NO_NPM)
    assert state(memory, armed) == ("active", None, Guard(never="helm"))
    assert [memory.get(one.id).status for one in (rival, note)] == ["proposed", "proposed"]
    assert [one.id for one in memory.guards().guards] == [guarded.id]


def test_in_a_repository_a_lesson_and_its_review_are_its_projects(mem, memory, tmp_path, monkeypatch):
    taught(memory, TABS, None, project="other")
    monkeypatch.chdir(checkout(tmp_path / "shop"))
    words = "pnpm please, npm breaks our lockfile"
    recorded = mem("lesson", "Use pnpm, never npm.", "--quote", words, "--never", "npm", "--instead", "pnpm")
    assert "once their words are found" in recorded.stdout

    log = ClaudeLog(tmp_path / "shop").failing().row("user", words).save(tmp_path / "log.jsonl")

    assert mem("ingest", log).stdout.endswith("1 lesson waits for your approval: mem review\n")
    [lesson] = mem.json("review")["proposals"]
    assert (lesson["project"], lesson.get("guard")) == ("shop", None)
    assert lesson["proposed_guard"]["never"] == "npm"
    assert mem.json("review", "--everywhere")["total"] == 2
    assert "need each other" in mem.refuses("lesson", "Lint first.", "--quote", words, "--before", "git push")


def test_show_and_edit_cover_a_lessons_fields(mem, memory):
    lesson = taught(memory)
    shown = mem("show", lesson.id).stdout
    assert f"Their words: “{lesson.quote}”\nSaid: 1 time\nProposed guard: Stops `npm`" in shown
    assert "\nGuard: Stops `npm`" in mem("edit", lesson.id, "--status", "active", "--guard").stdout
    assert "no guard is proposed" in mem.refuses("edit", lesson.id, "--guard")
    assert "until `make lint` has passed" in mem("edit", lesson.id, "--before", "npm", "--require", "make lint").stdout
    assert "never: it is blank" in mem.refuses("edit", lesson.id, "--never", "")
    mem("edit", lesson.id, "--no-guard")
    assert state(memory, lesson) == ("active", None, None)
