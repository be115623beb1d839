"""The requests with which a workflow uploads skills and asks for them."""

import json

from tests.transcripts import said

STATED = """SKILL: helm_upgrade_pattern

Upgrade a chart with a way back

When to use: When a release needs new values

Steps:
1. Preview: helm diff upgrade shop ./chart
2. Upgrade: helm upgrade shop ./chart --atomic

Precautions:
- Way back: helm rollback shop"""


def upload(client, service, headers, **fields):
    """Post an ingest as `curl` does, and ask for its status until it is done."""
    body = json.dumps({"project": "flows", **fields})
    accepted = client.post("/memory/ingest", content=body, headers=headers | {"Content-Type": "application/json"})
    assert (accepted.status_code, accepted.json()["status"]) == (202, "pending")
    assert accepted.json()["status_url"] == f"/memory/ingest/{fields['ingest_id']}"
    service.worker.work_once()
    assert client.get(accepted.json()["status_url"], headers=headers).json()["status"] == "done"
    assert client.post("/memory/ingest", content=body, headers=headers).json()["job_id"] == accepted.json()["job_id"]


def test_a_four_line_transcript_gives_a_skill_and_so_do_its_first_three_lines(client, service, key):
    headers = key()
    turns = [
        said("Deploy service billing to staging", "user"),
        said("I'll roll billing out with kubectl"),
        said("kubectl apply -f billing.yaml\nDeployment billing created", "tool_result"),
        said("It is up"),
    ]
    records = [
        {**turn, "timestamp": f"2026-02-03T08:00:0{at}Z", "source_position": at} for at, turn in enumerate(turns)
    ]
    for count in (4, 3):
        upload(client, service, headers, source="transcript:chat/ops", ingest_id=f"r-{count}", records=records[:count])

    [skill] = client.get("/memory/skills?project=flows", headers=headers).json()["skills"]
    [step] = client.get(f"/memory/skills/{skill['name']}", headers=headers).json()["steps"]
    assert (skill["runs"], "deploy" in skill["name"], bool(skill["when_to_use"])) == (2, True, True)
    assert step.startswith("kubectl apply -f {service}.yaml")


def test_a_skill_in_a_system_record_is_listed_shown_and_found(client, service, key):
    headers = key()
    upload(client, service, headers, source="skill:manual/helm", ingest_id="s-1", records=[said(STATED, "system")])

    listed = client.get("/memory/skills?project=flows", headers=headers).json()
    skill = client.get("/memory/skills/helm_upgrade_pattern", headers=headers).json()
    found = client.get("/memory/query?project=flows&query=upgrade+a+chart", headers=headers).json()

    assert (listed["count"], found["results"][0]["id"]) == (1, skill["id"])
    assert listed["skills"][0].items() <= skill.items()
    assert (skill["description"], skill["when_to_use"]) == (
        "Upgrade a chart with a way back",
        "When a release needs new values",
    )
    assert skill["steps"] == ["Preview: helm diff upgrade shop ./chart", "Upgrade: helm upgrade shop ./chart --atomic"]
    assert skill["precautions"] == ["Way back: helm rollback shop"]
    assert client.get("/memory/skills?project=flows").status_code == 401


def test_an_activity_sends_its_results_with_zero_positions_and_reads_the_tiers(client, service):
    results = [
        "helm list\nError: Kubernetes cluster unreachable: connection refused",
        "kind export kubeconfig\nSet kubectl context to kind-kind",
        "helm list\nNAME NAMESPACE",
    ]
    records = [said(text, "tool_result", source_position=0) for text in results]
    upload(client, service, {}, source="temporal:workflow/w-1", ingest_id="run-1", records=records)

    answer = client.get("/memory/context?tool=helm&error=connection+refused").json()

    assert "kind export kubeconfig" in (answer["tier_1"] or answer["tier_2"] or answer["tier_3"])
