import pytest

from hardwon.model.problems import InvalidInputError, NotFoundError
from tests.transcripts import NO_MODULE, installing, said

NO_YAML = NO_MODULE.format("yaml")


@pytest.fixture
def fix(memory):
    memory.ingest(installing(), ingest_id="run", source="ci")
    return memory.fixes().fixes[0]


def test_a_fix_leads_to_its_evidence_and_back(memory, fix):
    item = memory.get(fix.id)

    records = [memory.get(id) for id in item.evidence]
    assert (item.entity_type, item.status, item.source, item.fix) == ("fix", "active", "ci", fix)
    assert [one.record.command for one in records] == ["python app.py", "pip install pyyaml", "python app.py"]
    assert [(one.ingest_id, one.source_position, one.links) for one in records] == [
        ("run", position, [fix.id]) for position in range(3)
    ]


def test_a_fix_links_to_its_rivals(memory, fix):
    rival = memory.add_fix(NO_YAML, ["uv add pyyaml"], tool="python")

    assert (memory.get(fix.id).links, memory.get(rival.id).links) == ([rival.id], [fix.id])


def test_a_fix_that_names_no_tool_has_rivals_of_any(memory, fix):
    rival = memory.add_fix(NO_YAML, ["uv add pyyaml"])

    assert (memory.get(fix.id).links, memory.get(rival.id).links) == ([rival.id], [fix.id])


def test_an_item_holds_the_whole_of_a_text_that_search_shortens(memory):
    text = "start " + "middle " * 1000 + "end"
    memory.ingest([said(text)])

    [result] = memory.query("middle").results

    assert len(result.content) < len(text)
    assert memory.get(result.id).content == text


def test_edited_steps_are_offered_and_found_in_place_of_the_old(memory, fix):
    memory.edit(fix.id, steps=["uv add ruamel"])

    assert [match.steps for match in memory.context(NO_YAML).matches] == [["uv add ruamel"]]
    assert [memory.query(word, entity_type="fix").count for word in ("ruamel", "pyyaml")] == [1, 0]


def test_a_run_that_uses_the_edited_steps_confirms_the_edited_fix(memory, fix):
    memory.edit(fix.id, steps=["uv add pyyaml"])

    memory.ingest(installing(remedy="uv add pyyaml"), run_id="later")

    assert [(one.id, one.successes) for one in memory.fixes().fixes] == [(fix.id, 1)]
    assert [one.steps for one in memory.get(fix.id).versions] == [["pip install pyyaml"], ["uv add pyyaml"]]

    memory.forget_ingest("run")
    grown = [memory.ingest([said(text)], run_id="later").status for text in ("well", "done")]
    assert (grown, [(one.id, one.successes) for one in memory.fixes().fixes]) == (["done"] * 2, [(fix.id, 1)])


def test_each_change_is_a_version_and_a_repeated_one_is_none(memory, fix):
    for _ in range(2):
        memory.edit(fix.id, steps=["uv add pyyaml"])
    for _ in range(2):
        item = memory.edit(fix.id, status="retired")

    assert [(one.version, one.status, one.steps) for one in item.versions] == [
        (1, "active", ["pip install pyyaml"]),
        (2, "active", ["uv add pyyaml"]),
        (3, "retired", ["uv add pyyaml"]),
    ]


def test_versions_that_only_set_the_status_show_the_steps_that_are_offered(memory, fix):
    memory.ingest(installing(remedy="pip install --quiet pyyaml"))

    item = memory.edit(fix.id, status="retired")

    assert item.fix.successes == 2
    assert [one.steps for one in item.versions] == [item.fix.steps] * 2


@pytest.mark.parametrize("status", ["retired", "proposed"])
def test_only_an_active_fix_is_recalled_whatever_later_runs_show(memory, fix, status):
    memory.edit(fix.id, status=status)
    memory.ingest(installing(), ingest_id="later")

    assert (memory.context(NO_YAML).matches, memory.query("pyyaml", entity_type="fix").results) == ([], [])
    assert (memory.errors(solved=True).count, memory.fixes(status=status).count) == (0, 1)

    memory.edit(fix.id, status="active")
    assert [match.id for match in memory.context(NO_YAML).matches] == [fix.id]


def test_an_edit_needs_a_memory_and_a_change(memory, fix):
    with pytest.raises(InvalidInputError, match="evidence"):
        memory.edit(memory.get(fix.id).evidence[0], status="retired")
    with pytest.raises(InvalidInputError, match="nothing to change"):
        memory.edit(fix.id)
    with pytest.raises(NotFoundError):
        memory.edit("fix_0", status="retired")
