"""Skills that runs teach, as they are kept."""

import pytest

from tests.transcripts import deploying, failed, ran, said

NO_NAMESPACE = [
    failed("kubectl apply -f mail.yaml", 'Error from server (NotFound): namespaces "shop" not found'),
    ran("kubectl create namespace shop", "namespace/shop created"),
]
LOOKING = [ran("kubectl get pods", "search-1 Running"), ran("cat search.yaml", "kind: Deployment")]
BACKUP = [said("Back up the orders database", "user"), ran("pg_dump orders -f orders.sql")]
CHECK = "kubectl rollout status deployment/cart"


def only_skill(memory):
    [skill] = memory.skills().skills
    return memory.procedure(skill.id)


def reindex(service):
    service.reindexer.begin()
    while service.reindexer.advance():
        pass


def test_three_deployments_give_one_skill_with_a_slot_and_a_backup_stays_apart(memory):
    for run in (deploying("cart"), deploying("mail", *NO_NAMESPACE), BACKUP, deploying("search", *LOOKING)):
        assert memory.ingest(run).learned.skills == 1

    deploy, backup = memory.skills().skills

    assert (deploy.runs, backup.runs) == (3, 1)
    assert [(step.action, step.required) for step in memory.procedure(deploy.id).steps] == [
        ("kubectl create namespace shop", False),
        ("kubectl apply -f {service}.yaml", True),
        ("kubectl rollout status deployment/{service}", True),
    ]
    assert "not found" in memory.skill(deploy.name).precautions[0]


def test_a_failed_run_gives_no_skill_and_counts_against_the_one_that_it_followed(memory):
    assert memory.ingest(deploying("lab", works=False), project="lab").learned.skills == 0
    memory.ingest(deploying("cart"))
    before = only_skill(memory)

    memory.ingest(deploying("mail", works=False), ingest_id="bad")

    after = only_skill(memory)
    assert (after.runs, after.execution_count, after.success_rate, after.steps) == (1, 2, 0.5, before.steps)
    assert after.confidence < before.confidence
    assert [one.ingest_id for one in memory.executions(after.id).executions if not one.success] == ["bad"]


def test_a_skill_that_keeps_failing_is_retired_until_someone_approves_it(memory):
    memory.ingest(deploying("cart"))
    skill = only_skill(memory)
    assert [memory.outcome(skill=skill.name, success=False).status for _ in range(3)][1:] == ["active", "retired"]
    assert memory.edit(skill.id, status="active").status == "active"


def test_a_skill_that_rests_on_a_bypass_is_only_proposed(memory):
    memory.ingest([said("Publish the branch", "user"), ran("git push --no-verify origin main", "main -> main")])
    [proposed] = memory.procedures(status="proposed").procedures
    assert memory.skills().skills == []
    memory.edit(proposed.id, status="active")
    assert only_skill(memory).is_learned


def test_learning_never_overwrites_edited_steps_and_goes_on_with_the_rest(memory):
    memory.ingest(deploying("cart"))
    edited = memory.edit(only_skill(memory).id, steps=["make deploy"]).procedure

    memory.ingest(deploying("mail", *NO_NAMESPACE))

    skill = only_skill(memory)
    assert (skill.id, skill.name, skill.steps, skill.version) == (edited.id, edited.name, edited.steps, 2)
    assert (skill.runs, skill.is_learned, len(skill.precautions)) == (2, False, 1)


def test_learning_never_changes_a_text_that_was_written_whole(memory):
    memory.ingest(deploying("cart"))
    written = memory.revise_procedure(only_skill(memory).id, "Ship it", name="ship", steps=["make ship"])
    memory.ingest(deploying("mail", *NO_NAMESPACE))
    assert (only_skill(memory).text_alone(), only_skill(memory).name) == (written.text_alone(), "ship")


def test_a_learned_skill_leaves_a_written_one_its_name(memory):
    memory.ingest(deploying("cart"), project="lab")
    name = only_skill(memory).name
    memory.put_skill(name, "The way that we deploy", steps=["make deploy"], project="shop")
    memory.ingest(deploying("cart"), project="shop")
    assert memory.skill(name, project="shop").steps == ["make deploy"]


@pytest.mark.parametrize("relearn", ["growing", "reindex"])
def test_ids_edits_and_outcomes_outlive_relearning(memory, service, relearn):
    memory.ingest(deploying("cart"), run_id="day")
    id = only_skill(memory).id
    memory.edit(id, title="Ship a service")
    memory.outcome(id, True, outcome_id="o-1")

    memory.ingest(BACKUP, run_id="day") if relearn == "growing" else reindex(service)

    item = memory.get(id)
    assert (item.title, item.status, item.procedure.runs) == ("Ship a service", "active", 1)
    assert [one.outcome_id for one in item.outcomes] == ["o-1"]


def test_a_skill_outlives_a_setback_in_the_growing_run_that_taught_it(memory):
    memory.ingest(deploying("cart")[:2], run_id="day")
    id = only_skill(memory).id
    memory.outcome(id, True)

    memory.ingest([failed(CHECK, "error: progress deadline exceeded")], run_id="day")
    assert memory.skills().skills == []
    memory.ingest([ran(CHECK, "successfully rolled out")], run_id="day")

    assert (only_skill(memory).id, only_skill(memory).execution_count) == (id, 2)


def test_an_id_leads_to_the_skill_that_its_run_merged_into(memory):
    memory.ingest(deploying("mail"))
    asked, *rest = deploying("cart")
    memory.ingest([asked, ran("docker build -t cart .", "Successfully built")], run_id="day")
    [early] = [skill.id for skill in memory.skills().skills if "docker" in str(memory.skill(skill.name).steps)]

    memory.ingest(rest, run_id="day")

    assert memory.procedure(early) == only_skill(memory)


def test_an_erased_skill_is_not_learned_again_from_the_same_run(memory, service):
    memory.ingest(deploying("cart"), run_id="day")
    memory.forget(only_skill(memory).id)
    memory.ingest([said("Done")], run_id="day")
    reindex(service)
    assert memory.skills().skills == []


def test_a_recalled_skill_that_comes_back_teaches_nothing(memory):
    memory.ingest(deploying("cart"))
    before, advice = only_skill(memory), memory.brief("Deploy the cart service").text
    assert "kubectl apply" in advice

    for number in range(10):
        asked = ran(f"mem skills {before.name}", "\n".join(memory.skill(before.name).steps))
        recalled = [said(advice, "system"), said(f"Deploy the mail service\n{advice}", "user"), asked]
        memory.ingest([*recalled, ran("mem brief 'deploy mail'", advice), said(advice)], ingest_id=f"echo-{number}")

    assert only_skill(memory) == before


def packing():
    steps = failed("./pack.sh", "error: the manifest is sealed"), ran("./tools/thaw"), ran("./pack.sh", "packed")
    return [said("Pack the release", "user"), *(step | {"cwd": "/srv/shop"} for step in steps)]


def test_a_skill_stops_advising_a_fix_that_was_erased(memory, service):
    memory.ingest(packing())
    assert "thaw" in only_skill(memory).model_dump_json()

    memory.forget(memory.fixes().fixes[0].id)
    assert "thaw" not in only_skill(memory).model_dump_json()
    reindex(service)
    assert [step.action for step in only_skill(memory).steps] == ["./pack.sh"]


@pytest.mark.parametrize("change", [{"steps": ["./tools/unseal"]}, {"status": "retired"}])
def test_a_skill_stops_advising_a_fix_that_a_person_corrected_or_retired(memory, service, change):
    memory.ingest(packing())
    [fix], before = memory.fixes().fixes, only_skill(memory)
    assert before.precautions[0].endswith("run `./tools/thaw`.")

    memory.edit(fix.id, **change)
    assert "thaw" not in only_skill(memory).model_dump_json() + memory.brief("Pack the release").text
    reindex(service)
    assert [step.action for step in only_skill(memory).steps] == ["./pack.sh"]

    memory.edit(fix.id, steps=fix.steps, status="active")
    assert only_skill(memory).text_alone() == before.text_alone()
