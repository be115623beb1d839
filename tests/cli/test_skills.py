"""`mem skills`."""

import pytest
from skills_ref import validate

from hardwon.importing.skills import read_skills, skill_sources, store_skill
from tests.transcripts import deploying


@pytest.fixture
def skills(memory):
    memory.ingest_many({"records": deploying(service)} for service in ("cart", "mail"))
    memory.put_skill("rotate_certs", "Renew them", trigger="Monthly", steps=["certbot renew"], precautions=["Limits"])
    return memory.skills().skills


def test_it_lists_by_default_and_shows_one_by_name(mem, skills):
    assert "2 runs, 100% worked" in mem("skills").stdout
    assert mem.json("skills", "-p", "default", "-n", "1")["skills"][0]["name"] == skills[0].name
    assert "Steps:\n    1. certbot renew\n" in mem("skills", "-p", "default", "rotate_certs").stdout
    assert mem.json("skills", "show", "rotate_certs")["when_to_use"] == "Monthly"
    assert "no skill is named 'absent'" in mem.refuses("skills", "absent")


def test_an_export_is_valid_and_loads_back_the_same(mem, memory, skills, tmp_path):
    before = memory.procedures()
    assert mem.json("skills", "-p", "default", "export", tmp_path / "out")["count"] == 2

    for file in skill_sources(tmp_path / "out"):
        assert validate(file.parent) == []
        store_skill(memory, *read_skills(file))

    assert memory.procedures() == before


def test_an_export_can_leave_out_one_off_skills(mem, skills, tmp_path):
    mem("skills", "export", tmp_path / "out", "--min-runs", "3")
    assert [folder.name for folder in (tmp_path / "out").iterdir()] == ["rotate-certs"]


def test_no_name_writes_outside_the_folder_or_over_another_skill(mem, memory, tmp_path):
    names = ["../up", str(tmp_path / "root"), "..", "a_b", "a-b", "A B", "a\\b", "数" * 200, "𠀀" * 100, "𠀀" * 101]
    for name in names:
        memory.put_skill(name, "Do it")
    out = tmp_path / "deep" / "out"

    mem("skills", "export", out)

    files = list(tmp_path.rglob("SKILL.md"))
    assert {(file.parent.parent, *validate(file.parent)) for file in files} == {(out,)}
    assert sorted(read_skills(file)[0].name for file in files) == sorted(names)


def test_an_export_that_cannot_be_done_says_why_and_writes_nothing(mem, memory, skills, tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    out.mkdir()
    elsewhere.mkdir()
    (out / "rotate-certs").symlink_to(elsewhere)
    (tmp_path / "file").touch()
    assert "leads out of" in mem.refuses("skills", "export", out)
    assert "Not a directory" in mem.refuses("skills", "export", tmp_path / "file")
    memory.put_skill("rotate_certs", "Another way", project="lab")
    assert "give --project" in mem.refuses("skills", "export", tmp_path / "new")
    assert list(tmp_path.rglob("SKILL.md")) == []


def test_an_outcome_names_a_skill_or_a_prompt(mem, skills):
    assert "is active" in mem("outcome", "--skill", "rotate_certs", "--failed").stdout
    assert mem("outcome", "--prompt", "triage", "--worked").stdout == "Recorded.\n"
    assert "worked 0 of 1" in mem("show", skills[1].id).stdout
    mem("outcome", "--worked", exits=2)


def test_a_skill_is_read_under_the_name_that_a_browser_gave_it(mem, tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    (folder / "SKILL (1).md").write_text("---\nname: renew\ndescription: Renew them\n---\n1. Run `certbot renew`\n")
    (folder / "README.md").write_text("# Downloads")

    assert [mem.json("ingest", path)[0]["name"] for path in (folder / "SKILL (1).md", folder)] == ["renew"] * 2
    assert "doc:" in mem.refuses("ingest", folder / "README.md")
