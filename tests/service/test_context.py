from hardwon import Memory
from tests.transcripts import NO_MODULE, NO_UPSTREAM, failed, installing, pushing, ran, said

NO_YAML = NO_MODULE.format("yaml")
REFUSED = "curl: (7) Failed to connect to localhost port 5432: Connection refused"


def test_a_similar_error_gets_adapted_steps_at_tier_2(memory):
    memory.ingest(pushing("cart"))

    answer = memory.context(NO_UPSTREAM.format("login"), command="git push")

    [match] = answer.matches
    assert (match.tier, match.steps, match.adapted) == (2, ["git push -u origin login"], True)
    assert (answer.tier_1, answer.tier_3) == ("", "")
    assert "git push -u origin login" in answer.tier_2


def test_an_unknown_error_gets_nothing(memory):
    memory.ingest(pushing())

    for error in (REFUSED, " ", "\n", "?"):
        answer = memory.context(error)
        assert (answer.tier_1, answer.tier_2, answer.matches, answer.seen.runs) == ("", "", [], 0)


def test_the_limit_holds_for_each_tier(memory):
    remedies = ["pip install pyyaml", "conda install pyyaml", "uv add pyyaml", "poetry add pyyaml"]
    memory.ingest_many({"records": installing(remedy=remedy)} for remedy in remedies)

    assert [len(memory.context(NO_YAML, **limit).matches) for limit in ({}, {"limit": 1}, {"limit": 9})] == [3, 1, 4]


def test_seen_counts_runs_whether_or_not_they_solved_the_error(memory):
    failure = failed("curl localhost:5432", REFUSED)
    runs = [[failure, failure], [failure, ran("curl localhost:5432", "ok")], pushing()]
    memory.ingest_many({"records": records} for records in runs)

    answer = memory.context(REFUSED, tool="curl")

    assert (answer.matches, answer.seen.runs, answer.seen.passed_on_retry) == ([], 2, 1)
    assert memory.context(REFUSED, tool="wget").seen.runs == 0
    assert memory.context(REFUSED, project="other").seen.runs == 0


def test_errors_are_listed_most_frequent_first_with_their_fix(memory):
    failure = failed("curl localhost:5432", REFUSED)
    memory.ingest_many({"records": records} for records in (pushing(), [failure], [failure, failure]))

    [fix] = memory.fixes().fixes
    assert [(e.tool, e.runs, e.fix_id) for e in memory.errors().errors] == [("curl", 2, None), ("git", 1, fix.id)]
    assert [[e.tool for e in memory.errors(solved=solved).errors] for solved in (True, False)] == [["git"], ["curl"]]


def test_widening_adds_only_what_worked_in_two_other_projects(memory):
    memory.ingest(installing(), project="shop")
    assert memory.context(NO_YAML, project="new", widen=True).matches == []

    memory.ingest(installing(), project="blog")
    answer = memory.context(NO_YAML, project="new", widen=True)

    [match] = answer.matches
    assert match.project in ("shop", "blog")
    assert f"in project {match.project}" in answer.tier_1
    assert memory.context(NO_YAML, project="new").matches == []


def test_a_fix_that_was_retired_in_a_project_does_not_count_as_working_there(memory):
    memory.ingest_many({"records": installing(), "project": project} for project in ("shop", "blog"))
    memory.edit(memory.fixes(project="blog").fixes[0].id, status="retired")

    assert memory.context(NO_YAML, project="new", widen=True).matches == []


def test_widening_goes_by_the_steps_that_each_project_offers(memory):
    memory.add_fix(NO_YAML, ["pip install pyyaml"], project="shop")
    memory.ingest_many({"records": installing(), "project": project} for project in ("shop", "blog"))
    assert len(memory.context(NO_YAML, project="new", widen=True).matches) == 1

    memory.edit(memory.fixes(project="blog").fixes[0].id, steps=["uv add pyyaml"])

    assert memory.context(NO_YAML, project="new", widen=True).matches == []


def test_a_projects_own_fix_comes_before_a_widened_one(memory):
    memory.ingest_many({"records": installing(), "project": project} for project in ("shop", "blog"))
    memory.ingest(installing(remedy="uv add pyyaml"), project="new")

    matches = memory.context(NO_YAML, project="new", widen=True).matches

    assert [match.steps for match in matches] == [["uv add pyyaml"], ["pip install pyyaml"]]


def test_a_megabyte_of_log_hides_its_error_neither_as_record_nor_as_question(memory):
    log = "".join(f"[{number:05}] compiled module {number} of the shop in 12 ms\n" for number in range(20_000))
    failure, *rest = installing()
    memory.ingest([{**failure, "text": log + NO_YAML}, *rest])

    assert len(log) > 1_000_000
    for error in (NO_YAML, log + NO_YAML):
        assert [(match.tier, match.steps) for match in memory.context(error).matches] == [(1, ["pip install pyyaml"])]
    assert memory.query(log + NO_YAML, entity_type="fix").count == 1


def test_recalled_text_that_comes_back_teaches_nothing(memory):
    memory.ingest(pushing())
    before = memory.fixes(), memory.errors()
    advice = memory.context(NO_UPSTREAM.format("login"), command="git push").tier_2
    echoes = [
        said(advice, "system"),
        {"role": "tool_result", "text": advice},
        ran("mem context -", advice),
        said(advice),
    ]

    memory.ingest_many({"ingest_id": f"echo-{number}", "records": echoes} for number in range(10))

    assert (memory.fixes(), memory.errors()) == before


def test_a_bypass_that_the_user_lists_later_is_no_longer_offered(memory, monkeypatch):
    memory.ingest(installing())
    monkeypatch.setenv("MEM_BYPASSES", "pip install")

    with Memory() as reopened:
        assert reopened.context(NO_YAML).matches == []
        assert [fix.status for fix in reopened.fixes().fixes] == ["proposed"]
