def test_a_decision_can_be_patched_and_found_at_once(client):
    sent = {"entity_type": "agent_decision", "decision": {"tool": "kubectl", "task": "debug-pod"}}
    id, again = (client.post("/memory/ingest", json=sent).json()["entity_id"] for _ in range(2))

    assert client.patch(f"/memory/decisions/{id}", json={"success": True, "quality": 2}).status_code == 422
    assert client.patch(f"/memory/decisions/{id}", json={"success": True, "quality": 0.9}).status_code == 200
    [found] = client.get("/memory/query?entity_type=agent_decision&tool=kubectl").json()["results"]
    assert (found["id"], found["quality"]) == (again, 0.9)
