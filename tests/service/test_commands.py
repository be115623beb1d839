from itertools import count

import pytest

from hardwon import Memory
from tests.store.traces import traces_of
from tests.transcripts import failed, ran


@pytest.fixture
def talk(memory):
    """Stores a conversation, a minute after the last."""
    numbers = count()

    def store(*steps, project="shop", run_id=None):
        number = next(numbers)
        records = [ran(step) if isinstance(step, str) else step for step in steps]
        dated = [{**one, "timestamp": f"2026-03-02T09:{number:02}:{at:02}Z"} for at, one in enumerate(records)]
        return memory.ingest(dated, project=project, run_id=run_id or f"run-{number}").ingest_id

    return store


def listed(memory: Memory):
    return [(one.command, one.successes, one.failures, one.is_agreed) for one in memory.commands().commands]


def test_a_command_is_listed_at_once_and_agreed_by_an_independent_conversation(memory, talk):
    talk("make test", run_id="claude-code:one:first")
    talk("make test", run_id="claude-code:one:subagent")
    talk("make test", run_id="claude-code:one:first")
    assert listed(memory) == [("make test", 1, 0, False)]

    talk(failed("make test", "FAILED test_total"), "make test")
    talk(failed("make test", "FAILED test_total"))
    assert listed(memory) == [("make test", 2, 0, True)]


@pytest.mark.database("sqlite", "postgresql")
def test_a_brief_follows_each_run_that_is_learned_or_erased(memory, talk):
    def briefed():
        return [one.command for one in memory.brief(project="shop").commands]

    first = talk("make test")
    talk("make lint")
    assert briefed() == ["make test", "make lint"]

    memory.forget_ingest(first)
    assert briefed() == ["make lint"]

    talk("make build")
    assert briefed() == ["make lint", "make build"]


def test_a_form_that_stopped_working_gives_way_until_it_passes_again(memory, talk):
    for _ in range(3):
        talk("npm run test:unit")
    talk(failed("npm run test:unit -- --coverage", 'npm error Missing script: "test:unit"'), "npm test")
    assert listed(memory) == [("npm test", 1, 0, False)]

    talk("npm run test:unit")
    assert listed(memory) == [("npm run test:unit", 4, 0, True)]


def test_a_form_that_the_project_moved_away_from_gives_way(memory, talk):
    for command in ["npm test"] * 8 + ["pnpm test"]:
        talk(command)
    assert listed(memory) == [("npm test", 8, 0, True)]

    for _ in range(2):
        talk("pnpm test")
    assert listed(memory) == [("pnpm test", 3, 0, True)]


def test_each_place_has_its_own_and_those_that_are_run_together_stay_together(memory, talk):
    for _ in range(2):
        talk("(cd web && npm run lint && npm run typecheck)")
        talk("cd api && ruff check .")

    assert [(one.folder, one.command) for one in memory.commands("lint").commands] == [
        ("api", "ruff check ."),
        ("web", "npm run lint"),
        ("web", "npm run typecheck"),
    ]


def test_erasing_a_run_takes_its_part_away(memory, talk):
    first, second = talk("make test"), talk("make test", "make build-okapi")

    memory.forget_ingest(second)
    assert listed(memory) == [("make test", 1, 0, False)]
    assert not traces_of("okapi")
    memory.forget_ingest(first)
    assert listed(memory) == []


def test_a_brief_lists_weak_commands_and_tells_only_agreed_ones_that_are_asked_for(memory, talk):
    talk("make test", "make lint")
    assert [one.command for one in memory.brief().commands] == ["make test", "make lint"]
    assert memory.brief().text == ""

    talk("make test", "make lint", "cd web && npm run build")
    assert memory.brief().text.splitlines()[1:] == [
        "  Commands that have passed here:",
        "  - Test: `make test`",
        "  - Lint: `make lint`",
    ]
    asked = memory.brief("Fix the failing cart tests")
    assert "make test" in asked.text
    assert "make lint" not in asked.text
    unasked = memory.brief("Build a page that shows the test results in another format")
    assert (unasked.text, len(unasked.commands)) == ("", 3)

    talk("make test", project="blog")
    assert (len(memory.brief().commands), len(memory.brief(project="blog").commands)) == (0, 1)


def test_standing_advice_that_fills_its_budget_leaves_room_for_the_commands(memory, talk):
    for _ in range(2):
        talk("make test")
    for number in range(8):
        memory.remember(
            title=f"Rule {number}", content="Keep it plain. " * 10, kind="correction", verified=True, project="shop"
        )

    brief = memory.brief(max_tokens=600)

    assert brief.left_out
    assert "`make test`" in brief.text
    assert len(brief.model_dump_json()) <= 600 * 3
