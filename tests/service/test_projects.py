import pytest

from hardwon import ConflictError, InvalidInputError, Memory, NotFoundError
from hardwon.model.access import NewKey
from hardwon.store.rows import TABLES
from tests.store.traces import every_row
from tests.transcripts import deploying, installing, pushing, ran, said, solved_in_chat

COMMIT = {"hash": "e" * 40, "timestamp": "2026-03-02", "subject": "Pen the zebra", "files": ["zebra.py"]}
DOC = {"path": "zebra.md", "text": "# Zebra\nIt has stripes."}
CHAT = solved_in_chat("error: zebra has no saddle", "make saddle")


def fill(memory, project):
    memory.ingest(pushing("zebra"), project=project)
    memory.ingest(
        [said("Never ride the zebra.", "user"), *installing("hay", "pip install hay")], run_id="log", project=project
    )
    memory.ingest(deploying("zebra"), ingest_id="deploy", project=project)
    memory.remember("Gates", "Keep them shut", verified=True, project=project)
    memory.put_docs("doc:zoo", [DOC], project=project)
    memory.put_messages(CHAT, project=project)
    memory.put_commits([{**COMMIT, "renames": [{"old": "horse.py", "new": "zebra.py"}]}], project=project)
    memory.put_instructions({"AGENTS.md": "Count the stripes."}, project=project)
    memory.outcome(prompt="feed", success=True, outcome_id="once", project=project)
    memory.ingest([ran("make test")], project=project)


def held(memory):
    return {one.name: one.items for one in memory.projects().projects}


def ids(memory):
    return {one.id for status in ("active", "proposed") for one in memory.query(limit=100, status=status).results}


def projects_in_rows():
    return {
        row.project
        for name, rows in every_row().items()
        if name in TABLES and "project" in TABLES[name].c
        for row in rows
    }


def test_a_renamed_project_holds_all_that_it_did_and_takes_nothing_twice(memory):
    fill(memory, "shop")
    before, known = held(memory)["shop"], ids(memory)
    memory.dismiss(memory.candidates().candidates[0].id)
    assert memory.rename_project("shop", "store").project.former_names == ["shop"]
    assert (held(memory), ids(memory), projects_in_rows()) == ({"store": before}, known, {"store"})
    assert {memory.procedure(one.id).project for one in memory.skills().skills} == {"store"}

    memory.ingest(pushing("zebra"), project="store")
    memory.put_docs("doc:zoo", [DOC], project="store")
    memory.put_messages([*CHAT[:-1], {**CHAT[-1], "username": "other"}], project="store")
    assert held(memory) == {"store": before}
    assert (memory.candidates().count, len(memory.candidates(state="dismissed").candidates)) == (0, 1)


def test_a_former_name_leads_to_the_project_but_erases_nothing(memory):
    memory.add_fix("error: the gate is shut", ["open gate"], project="a")
    memory.rename_project("a", "b")
    memory.rename_project("b", "c")
    assert memory.context("error: the gate is shut", project="a").matches[0].project == "c"
    assert memory.ingest(pushing(), project="b").project == "c"
    with pytest.raises(NotFoundError):
        memory.forget_project("a")
    assert memory.rename_project("c", "a").project.former_names == ["b", "c"]


def test_an_erased_run_does_not_return_under_the_new_name(memory):
    memory.remember("Gates", "Keep them shut", project="a")
    erased = memory.ingest([said("One"), said("Two")], run_id="log", project="a")
    memory.forget_ingest(erased.ingest_id)
    memory.rename_project("a", "b")
    assert memory.next_position("log", project="b") == 2


def test_what_both_projects_hold_becomes_one_and_every_id_still_leads_somewhere(memory):
    fill(memory, "shop")
    one = held(memory)["shop"]
    fill(memory, "store")
    known = ids(memory)
    done = memory.join_projects("shop", "store")
    assert projects_in_rows() == {"store"}
    # Only a run with a name can be known again.
    assert {**done.project.items, "record": 0} == {**one, "record": 0}
    assert done.project.runs == 7
    assert {memory.get(id).project for id in known} == {"store"}
    assert sorted(fix.successes for fix in memory.fixes().fixes) == [1, 2]
    assert memory.ingest_status("deploy:2").records == memory.ingest_status("deploy").records
    assert sorted(row.id for row in every_row()["outcomes"]) == ["once", "once:2"]


def test_a_log_that_went_further_in_one_project_goes_on_from_there(memory):
    steps = installing("hay", "pip install hay")
    memory.ingest(steps[:1], run_id="log", project="store")
    memory.ingest(steps, run_id="log")
    done = memory.join_projects("default", "store").project
    assert (done.runs, done.items["record"], done.items["fix"], done.former_names) == (1, len(steps), 1, [])
    assert memory.next_position("log", project="store") == len(steps)
    assert memory.ingest([said("Elsewhere")]).project == "default"


def test_what_differs_stays_apart(memory):
    for project in ("a", "b"):
        memory.ingest([said(f"In {project}")], run_id="ci", project=project)
        memory.add_procedure("Feed the zebra", steps=[f"fetch {project}"], project=project)
        memory.edit(memory.add_fix("error: no hay", ["buy hay"], project=project).id, steps=[f"buy hay from {project}"])
    done = memory.join_projects("a", "b")
    assert (done.project.runs, done.project.items, done.merged) == (2, {"fix": 2, "procedure": 2, "record": 2}, 0)


def test_a_lesson_said_once_in_each_project_has_been_said_twice(memory):
    for day, project in enumerate("ab", start=1):
        turn = {**said("Never ride the zebra.", "user"), "timestamp": f"2026-03-0{day}"}
        memory.ingest([turn], run_id=project, project=project)
    memory.join_projects("a", "b")
    [lesson] = memory.query(entity_type="correction").results
    assert (lesson.times_said, lesson.status) == (2, "active")


def test_a_renamed_project_is_searched_by_meaning_at_once(real_model, memory):
    note = memory.remember("Feeding", "Give the striped horse its hay", verified=True, project="a")
    assert [one.id for one in memory.query("zebra food", project="a").results] == [note.id]
    memory.rename_project("a", "b")
    assert [one.id for one in memory.query("zebra food", project="b").results] == [note.id]


def test_keys_follow_their_project_and_other_tenants_are_untouched(service, memory):
    with Memory(tenant="other") as other:
        for one in (memory, other):
            one.remember("Gates", "Keep them shut", project="a")
        service.keys.create(NewKey(name="ci", projects=["a"]))
        assert memory.rename_project("a", "b").keys == ["ci"]
        assert (list(held(other)), [key.projects for key in service.keys.list()]) == (["a"], [["b"]])


def test_a_refused_move_names_the_cause_and_changes_nothing(memory):
    for project in "ab":
        memory.remember("Gates", "Keep them shut", project=project)
    before = every_row()
    for move, names, error, words in (
        (memory.rename_project, "ab", ConflictError, "join the two"),
        (memory.rename_project, "cd", NotFoundError, "no project is named 'c'"),
        (memory.join_projects, "ac", NotFoundError, "check the spelling"),
        (memory.join_projects, "aa", InvalidInputError, "the same"),
    ):
        with pytest.raises(error, match=words):
            move(*names)
    assert every_row() == before
