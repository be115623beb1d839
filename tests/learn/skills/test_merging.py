import re
from itertools import permutations

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from hardwon.learn.commands.shell import parses
from hardwon.learn.skills import merge
from tests.learn.skills.transcripts import (
    actions,
    asks,
    called,
    cell,
    deployment,
    failed,
    ran,
    says,
    skill_of,
    task_of,
    tasks_of,
)

NO_NAMESPACE = 'Error from server (NotFound): namespaces "shop" not found'
DEPLOYMENTS = [
    deployment("Deploy service cart to prod", "cart", before=[ran("kubectl get pods"), ran("cat cart.yaml")]),
    deployment(
        "Can you ship mail-relay?",
        "mail-relay",
        before=[failed("kubectl apply -f mail-relay.yaml", NO_NAMESPACE), ran("kubectl create namespace shop")],
    ),
    deployment(
        "Please roll out the new search build",
        "search",
        before=[failed("helm upgrade search ./chart", "Error: path ./chart not found")],
        after=[ran("kubectl logs deployment/search")],
    ),
]


def test_three_deployments_with_different_detours_give_one_skill():
    skill = skill_of(*DEPLOYMENTS)
    assert actions(skill) == [
        "kubectl create namespace shop?",
        "kubectl apply -f {service}.yaml",
        "kubectl rollout status deployment/{service}",
    ]
    assert skill.precautions == (
        f'If `kubectl apply` fails with "{NO_NAMESPACE}": run `kubectl create namespace shop`.',
    )
    assert (skill.name, skill.prerequisites) == ("deploy-service-with-kubectl", ("kubectl",))
    assert "ship {service}" in skill.when_to_use


def test_the_order_of_the_runs_does_not_matter():
    tasks = [task_of(*run) for run in DEPLOYMENTS]
    assert len({merge(order, ()) for order in permutations(tasks)}) == 1


def test_four_lines_give_a_skill():
    result = {"role": "tool_result", "text": "kubectl apply -f wiki.yaml\nDeployment wiki created"}
    skill = skill_of([asks("Deploy service wiki to staging"), says("On it."), result, says("It is up.")])
    assert (skill.name, actions(skill)) == ("deploy-service-to-staging", ["kubectl apply -f {service}.yaml"])
    assert skill.examples == ("kubectl apply -f wiki.yaml",)


@pytest.mark.parametrize(
    ("request_", "command", "one", "other"),
    [
        (
            "Release {service} {version} to {namespace}",
            "helm upgrade {service} charts/{service} -n {namespace} --set image.tag={version}",
            {"service": "cart", "version": "v1.2.0", "namespace": "prod"},
            {"service": "mail-relay", "version": "v3.0.1", "namespace": "staging"},
        ),
        (
            "Back up the {database} db",
            "pg_dump {database} | gzip > /backups/{database}-{date}.gz",
            {"database": "shop", "date": "2026-03-01"},
            {"database": "crm", "date": "2026-03-09"},
        ),
        ("Deploy {service}", "make deploy-{service}", {"service": "cart"}, {"service": "wiki"}),
        (
            "Restart {service}",
            "ssh ops@{host} 'sudo systemctl restart {service}'",
            {"service": "cart", "host": "web1"},
            {"service": "wiki", "host": "web2"},
        ),
    ],
)
def test_slots_are_named_for_what_they_hold(request_, command, one, other):
    runs = ([asks(request_.format(**values)), ran(command.format(**values))] for values in (one, other))
    assert actions(skill_of(*runs)) == [command]


def test_one_runs_own_values_are_slots():
    skill = skill_of([asks("Commit and push"), ran("git commit -m 'Round VAT'"), ran("git push origin fix/vat")])
    assert actions(skill) == ["git commit -m '{message}'", "git push origin {branch}"]


@pytest.mark.parametrize(
    ("request_", "command", "action"),
    [
        ("Cancel the run", "gh run cancel 21662191208", "gh run cancel {id}"),
        ("Merge the PR", "gh pr merge 85 --squash", "gh pr merge {id} --squash"),
        ("Rebase it", "git rebase origin/ann/vat", "git rebase origin/{branch}"),
        ("Rebase it", "git rebase origin/main", "git rebase origin/main"),
        ("Push it", "git push heroku main", "git push heroku main"),
        ("Deploy it", "./ship.sh 3fa9c01b /home/ann/builds/cart.tgz", "./ship.sh {commit} {path}"),
        ("Run the tests", "go test -race -run TestVat ./cart/", "go test -race {tests}"),
        ("Commit it", "fossil commit -m 'Round VAT'", "fossil commit -m '{message}'"),
    ],
)
def test_ids_hashes_home_paths_and_chosen_tests_are_slots_too(request_, command, action):
    assert actions(skill_of([asks(request_), ran(command)])) == [action]


def test_a_change_of_code_teaches_only_how_it_is_tested():
    skill = skill_of(
        [
            asks("Totals are off by a cent"),
            ran("cat > try_it.py <<'EOF'\nimport shop\nEOF"),
            ran("python try_it.py"),
            ran("sed -i s/floor/round/ shop/vat.py"),
            ran("rm try_it.py"),
            ran("./bin/test shop/tests/test_vat.py -k cents"),
        ]
    )
    assert (skill.name, actions(skill)) == ("run-shop-tests", ["./bin/test {tests}"])


def test_api_calls_keep_the_lookup_that_fed_them_and_nobodys_data():
    skill = skill_of(
        [
            asks("Refund order A1001 for Ann Lee"),
            called("list_products", "[]"),
            called("find_customer", '{"id": "cus_81"}', name="Ann Lee"),
            called("refund_order", "Error: amount exceeds the total", order="A1001", customer_id="cus_81", amount=90),
            called("refund_order", order="A1001", customer_id="cus_81", amount=9),
        ]
    )
    assert actions(skill) == [
        'find_customer {"name": "{name}"}',
        'refund_order {"order": "{order}", "customer_id": "{customer_id}", "amount": {amount}}',
    ]
    assert "`amount` corrected" in skill.precautions[0]
    assert not re.search("Ann|A1001|cus_81", skill.model_dump_json())


def test_a_notebook_keeps_the_cells_that_the_result_needs():
    load, save = "df = pd.read_csv('sales.csv')", "df.to_parquet('sales.parquet')"
    skill = skill_of(
        [asks("Convert the sales"), cell("!pip install pyarrow"), cell(load), cell("df.head()"), cell(save)]
    )
    assert actions(skill) == ["pip install pyarrow", load, save]


def test_a_destructive_step_is_marked():
    skill = skill_of(deployment("Deploy cart", "cart", before=[ran("kubectl delete job seed")]))
    assert skill.precautions == ("`kubectl delete job seed` is destructive: check its target first.",)


def test_a_skill_rests_on_a_bypass_until_a_run_does_without():
    forced = [asks("Deploy cart"), ran("kubectl apply -f cart.yaml --validate=false")]
    assert skill_of(forced).rests_on_bypass
    skill = skill_of(forced, forced, DEPLOYMENTS[0])
    assert not skill.rests_on_bypass
    assert "--validate" not in skill.model_dump_json()
    assert skill_of(DEPLOYMENTS[0], bypasses=["kubectl apply"]).rests_on_bypass


PIECES = st.sampled_from(
    [
        *"'\"{}|\\\n=/é日",
        " ",
        " ",
        " && ",
        "kubectl apply ",
        "pytest ",
        "./go.sh ",
        "git ",
        " -f ",
        "cart",
        "v1.2",
        "--",
    ]
)
TEXTS = st.lists(PIECES, max_size=10).map("".join)


@seed(4)
@settings(max_examples=150, deadline=None)
@given(st.sampled_from(["kubectl apply ", "./go.sh ", "pytest ", ""]), st.lists(st.tuples(TEXTS, TEXTS), max_size=3))
def test_any_runs_give_a_well_formed_skill(program, runs):
    tasks = [task for goal, rest in runs for task in tasks_of(asks(f"Deploy {goal}"), ran(program + rest))]
    if tasks:
        skill = merge(tasks, ())
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", skill.name)
        assert len(skill.name) <= 56
        assert skill.steps
        assert all(step.action and parses(step.action) for step in skill.steps)


def test_a_step_is_not_described_by_its_own_words():
    run = [asks("Train the model"), ran("pip install -r requirements.txt"), ran("python train.py", "done")]
    assert [step.description for step in merge([task_of(*run)], []).steps] == ["Install what it needs", ""]


@pytest.mark.parametrize(
    ("command", "step"),
    [
        ("./pack.sh", "./pack.sh"),
        ("bin/pack", "bin/pack"),
        ("/srv/shop/pack.sh /srv/shop/list.txt", "./pack.sh list.txt"),
        ("sudo /srv/shop/pack.sh", "sudo ./pack.sh"),
        ("MODE=full /srv/shop/pack.sh", "MODE=full ./pack.sh"),
        ("./pack.sh | /srv/shop/sign.sh", "./pack.sh | ./sign.sh"),
        ("cd web && ./pack.sh", "cd web && ./pack.sh"),
        ("cd web && /srv/shop/pack.sh /srv/shop/list.txt", "cd web && ../pack.sh ../list.txt"),
    ],
)
def test_a_step_that_runs_a_script_of_the_project_runs_as_written(command, step):
    assert actions(skill_of([asks("Pack the release"), ran(command) | {"cwd": "/srv/shop"}])) == [step]


@pytest.mark.parametrize("name", ["search", "list", "status", "test"])
def test_a_script_is_a_step_though_the_name_that_it_is_given_reads_as_a_verb(name):
    runs = (deployment(f"Deploy the {one} service", one, before=[ran(f"./render.sh {one}")]) for one in ("cart", name))
    assert actions(skill_of(*runs))[:2] == ["./render.sh {service}", "kubectl apply -f {service}.yaml"]


@pytest.mark.parametrize("look", ["./service.sh status", "./service.sh status search"])
def test_a_script_that_only_looks_is_no_step(look):
    skill = skill_of(deployment("Deploy the search service", "search", before=[ran(look)]))
    assert actions(skill)[0] == "kubectl apply -f {service}.yaml"


def test_a_description_names_a_script_by_the_path_that_runs_it():
    assert skill_of([asks("Pack the release"), ran("./pack.sh")]).description == "Pack the release, with `./pack.sh`."
