import pytest

from hardwon.model.tasks import Task
from tests.learn.skills.transcripts import asks, deployment, failed, ran, says, task_of, tasks_of

STALLED = failed("kubectl rollout status deployment/cart", "error: deployment exceeded its progress deadline")


def texts(task):
    return [step.text for step in task.steps]


def test_a_long_transcript_holds_several_tasks():
    first, second = tasks_of(
        *deployment("Deploy cart", "cart"),
        asks("What is running now?"),
        ran("kubectl get pods"),
        asks("Thanks! Now back up the orders database, please."),
        ran("df -h"),
        ran("pg_dump -f orders.dump orders"),
    )
    assert (first.goal, first.started_at, first.ended_at, first.positions) == ("Deploy cart", 0, 2, (0, 1, 2))
    assert (second.goal, second.positions) == ("back up the orders database", (5, 7))
    assert Task.model_validate_json(second.model_dump_json()) == second


@pytest.mark.parametrize("reply", ["Yes, apply it", "go ahead", "ok", "The small one is enough."])
def test_an_answer_starts_no_new_task(reply):
    task = task_of(
        asks("Provision the network"), ran("terraform plan"), says("Shall I?"), asks(reply), ran("terraform apply")
    )
    assert (task.goal, texts(task)) == ("Provision the network", ["terraform plan", "terraform apply"])


@pytest.mark.parametrize(
    "records",
    [
        [asks("Deploy cart"), says("I ran `kubectl apply -f cart.yaml`, and it worked.")],
        [asks("What runs here?"), ran("docker ps"), ran("kubectl auth can-i get pods"), ran("cat app.yaml")],
        [asks("Deploy cart"), {"role": "tool_result", "text": "[hardwon] deploy\n  kubectl apply -f cart.yaml"}],
        [asks("Fix the rounding"), ran("sed -i s/floor/round/ vat.py")],
    ],
    ids=["chat", "inspection", "recalled", "an edit alone"],
)
def test_these_are_no_tasks(records):
    assert tasks_of(*records) == []


@pytest.mark.parametrize(
    "ending",
    [
        [STALLED],
        [STALLED, ran("kubectl logs deployment/cart")],
        [ran("kubectl rollout undo deployment/cart")],
    ],
)
def test_a_deployment_that_did_not_hold_failed(ending):
    assert not task_of(asks("Deploy cart"), ran("kubectl apply -f cart.yaml"), *ending).succeeded


def test_a_stated_failure_is_the_last_tasks_alone():
    tasks = tasks_of(*deployment("Deploy cart", "cart"), *deployment("Deploy mail", "mail"), success=False)
    assert [task.succeeded for task in tasks] == [True, False]


def test_a_stated_success_proves_no_command_that_failed():
    assert tasks_of(asks("Deploy cart"), failed("kubectl apply -f cart.yaml", "error: forbidden"), success=True) == []


def test_dead_ends_and_inspection_are_left_out():
    denied = failed("docker push reg.io/cart", "denied: requested access to the resource is denied")
    task = task_of(
        asks("Publish the cart image"),
        ran("ls"),
        denied,
        ran("docker system prune -f"),
        denied,
        ran("docker login reg.io"),
        ran("docker push reg.io/cart"),
        ran("echo pushed >> NOTES.md"),
    )
    assert texts(task) == ["docker login reg.io", "docker push reg.io/cart"]


@pytest.mark.parametrize(
    "extra", ["python manage.py migrate", "git push --tags", "curl -X POST https://chat.example/hook -d done"]
)
def test_a_further_step_keeps_the_anchor(extra):
    plain, longer = (task_of(*deployment("Ship cart", "cart", after=after)) for after in ([], [ran(extra)]))
    assert plain.anchor == longer.anchor


def test_a_dry_run_stays_before_its_deed():
    steps = ["kubectl apply -f cart.yaml --dry-run=client", "kubectl apply -f cart.yaml"]
    assert texts(task_of(asks("Deploy cart"), *map(ran, steps))) == steps


def test_a_task_stays_small_however_long_its_run():
    steps = [ran(f"tool{number} create {'x' * 300}") for number in range(300)]
    assert len(task_of(asks("Create everything " * 500), *steps).model_dump_json()) < 12_000


def test_a_download_that_only_had_to_be_moved_is_no_dead_end():
    missing = failed("python fit.py", "FileNotFoundError: [Errno 2] No such file or directory: 'data/cats.npz'")
    fetch, move = "wget https://files.example/d/81f", "mv 81f data/cats.npz"
    task = task_of(asks("Train the model"), missing, ran(fetch), missing, ran(move), ran("python fit.py"))
    assert texts(task) == [fetch, move, "python fit.py"]
