import pytest

from hardwon import NotFoundError


def test_a_decision_shows_its_latest_outcome_alone(memory):
    id = memory.add_decision("kubectl", "debug-pod", action="restart").entity_id
    memory.add_decision("helm", "debug-pod")
    memory.conclude_decision(id, False, quality=0.1, outcome="it crashed again")
    memory.conclude_decision(id, True)

    [found] = memory.query(entity_type="agent_decision", tool="Kubectl").results
    assert (found.id, found.success, found.quality, found.outcome) == (id, True, None, None)
    assert len(memory.get(id).outcomes) == 1


def test_only_a_decision_can_be_concluded(memory):
    with pytest.raises(NotFoundError, match="no decision"):
        memory.conclude_decision(memory.add_fix("no such file", ["touch a"]).id, True)


def test_a_prompt_counts_each_outcome_once_and_averages_the_qualities_given(memory):
    for id, quality in (("a", 1.0), ("a", 1.0), ("b", 0.5), ("c", None)):
        memory.outcome(prompt="triage", success=True, quality=quality, outcome_id=id)

    assert [(one.usage_count, one.avg_quality) for one in memory.prompts().prompts] == [(3, 0.75)]


def test_a_workflow_types_closed_runs_are_one_procedures_executions(memory):
    for number, success in enumerate([True, False, True, None]):
        step = {"role": "tool_result", "tool": "pack", "command": "{}", "text": "ok", "source_position": 2**51}
        memory.ingest([step], run_id=f"run-{number}", workflow="Order", success=success)

    [procedure] = memory.procedures().procedures
    assert (procedure.execution_count, round(procedure.success_rate, 2)) == (3, 0.67)


def test_a_run_keeps_the_first_record_with_each_key(memory):
    for batch in ([("a", "first", 7), ("a", "echo", 7), ("b", "second", 7)], [("b", "retold", 1), ("c", "early", 2)]):
        records = [{"role": "user", "key": key, "text": text, "source_position": at} for key, text, at in batch]
        memory.ingest(records, run_id="run")

    assert {one.source_position: one.content for one in memory.query().results} == {2: "early", 7: "first", 8: "second"}
