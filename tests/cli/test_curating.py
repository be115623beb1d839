"""The commands that write, judge, edit and erase a memory."""

from tests.transcripts import NO_UPSTREAM

ERROR = NO_UPSTREAM.format("cart")


def test_a_written_fix_is_offered_with_its_steps_in_order(mem):
    error = "error: the lock file is out of date"
    assert "untried" in mem("add-fix", "-", "-s", "make lock", "-s", "make sync", "--tool", "make", stdin=error).stdout
    assert mem.json("context", error, "--tool", "make")["matches"][0]["steps"] == ["make lock", "make sync"]


def test_outcomes_move_the_confidence_and_one_id_counts_once(mem, fix_id):
    before = mem.json("show", fix_id)["confidence"]
    worked = [mem.json("outcome", fix_id, "--worked", "--outcome-id", "o-1")["confidence"] for _ in range(2)]
    assert before < worked[0] == worked[1]
    assert mem("outcome", fix_id, "--failed", "--note", "no remote").stdout.startswith(f"Recorded. {fix_id} is active")
    shown = mem("show", fix_id).stdout
    assert "worked 2 of 3" in shown
    assert "failed no remote" in shown


def test_an_edit_keeps_the_old_steps_as_a_version(mem, fix_id):
    shown = mem("edit", fix_id, "--step", "git push -u origin HEAD").stdout
    assert "active: git push -u origin cart\n" in shown
    assert "git push -u origin HEAD" in mem("context", ERROR).stdout


def test_a_retired_fix_is_listed_but_not_offered(mem, fix_id):
    assert mem.json("edit", fix_id, "--status", "retired")["status"] == "retired"
    assert mem("context", ERROR).stdout == ""
    assert fix_id in mem("fixes", "--status", "retired").stdout


def test_forgetting_a_fix_keeps_its_records(mem, fix_id):
    assert mem.json("forget", fix_id) == {"erased": fix_id}
    status = mem.json("status")
    assert (status["records"], status["fixes"]) == (3, 0)


def test_forgetting_an_ingest_takes_its_fix_too(mem, fix_id):
    assert mem("forget", "run-1").stdout == "Erased run-1.\n"
    assert mem.json("query")["results"] == []


def test_forgetting_stays_inside_the_project_that_is_named(mem, fix_id):
    assert f"{fix_id} is in project 'shop', not in 'lab'" in mem.refuses("forget", fix_id, "-p", "lab")
    mem.refuses("forget", "run-1", "-p", "lab")
    assert mem.json("status")["fixes"] == 1


def test_an_ingest_id_of_two_projects_erases_nothing_by_itself(mem, fix_id):
    mem("ingest", "push.jsonl", "-p", "lab", "--ingest-id", "run-1")
    assert "several projects (lab, shop)" in mem.refuses("forget", "run-1")
    mem("forget", "run-1", "-p", "lab")
    assert mem.json("status")["projects"] == ["shop"]
