"""Skills that are written as YAML."""

import pytest

from hardwon import HardwonError
from hardwon.importing.skills import read_skills, skill_sources, store_skill

WHOLE = """name: "postgres_restore_pattern"
description: "Restore a dump, and check it"
when_to_use: "When staging needs fresh data"
examples:
  - |
    createdb scratch
    pg_restore -d scratch shop.dump
prerequisites:
  - "pg_restore installed"
steps:
  - "Restore: pg_restore -d staging shop.dump"
  - Count: psql staging -c 'select count(*) from orders'
  - action: vacuumdb staging
    required: no
    conditions: The dump is large
precautions:
  - no
version: 1.10
"""
SMALL = "name: {}\ndescription: Do it\nsteps: [make]\n"
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.fixture
def read(tmp_path):
    def saved(content, name="skill.yaml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_skills(tmp_path / name)

    return saved


def test_a_skill_loads_whole(read, memory):
    store_skill(memory, *read(WHOLE))
    skill = memory.skill("postgres_restore_pattern")
    assert (skill.description, skill.when_to_use) == ("Restore a dump, and check it", "When staging needs fresh data")
    assert skill.steps == [
        "Restore: pg_restore -d staging shop.dump",
        "Count: psql staging -c 'select count(*) from orders'",
        "vacuumdb staging  # optional; The dump is large",
    ]
    assert skill.examples == ["createdb scratch\npg_restore -d scratch shop.dump"]
    assert (skill.prerequisites, skill.precautions) == (["pg_restore installed"], ["no"])
    assert memory.procedure(skill.id).metadata == {"version": "1.10"}


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + WHOLE,
        WHOLE.replace("\n", "\r\n"),
        f"\n---\n{WHOLE}\n---\n",
        WHOLE.replace("when_to_use", "When to use"),
    ],
    ids=["bom", "crlf", "markers", "spelling"],
)
def test_a_file_reads_the_same_however_it_was_saved(read, saved):
    assert read(saved) == read(WHOLE)


@pytest.mark.parametrize(
    "text",
    [
        SMALL.format("a") + "---\n" + SMALL.format("b"),
        "- {name: a, description: Do it}\n- {name: b, description: Do it}",
        "skills:\n  - &first {name: a, description: Do it}\n  - {<<: *first, name: b}",
    ],
)
def test_a_file_may_hold_several(read, text):
    assert [(skill.name, skill.goal) for skill in read(text)] == [("a", "Do it"), ("b", "Do it")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("description: Do it", "name: a skill needs one"),
        ("name: a", "description: a skill needs one"),
        ("name: a\ndescription: Use when: it rains", "line 2: the YAML is broken.*quotes"),
        ("name: a\nname: b", "line 2: name is given twice"),
        (SMALL.format("a") + "type: ritual", "type: "),
        (SMALL.format("a") + "precaution: Care", "did you mean 'precautions'"),
        ("name: a\ndescription: b\nsteps:\n  - description: Somehow", r"steps\[0\].action: "),
        (SMALL.format("a") + "---\nname: b", "skill 2: description"),
        (SMALL.format("a") + "---\n" + SMALL.format("a"), "two skills are named 'a'"),
        ("# nothing", "holds no skill"),
        ("just words", "write a skill as fields"),
        ("name: caf\xe9".encode("latin-1"), "line 1: it is not UTF-8"),
        ("name: a\n\x00", "line 2: .*control character"),
        ("[" * 5000, "nested too deeply"),
        (LAUGHS, "over 100,000 values"),
        ("#" * (2**20 + 1), "1 MiB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, text, cause):
    with pytest.raises(HardwonError, match=rf"skill\.yaml: .*{cause}"):
        read(text)


def test_in_a_folder_other_yaml_is_passed_over_but_a_broken_skill_is_not(tmp_path):
    files = {
        "deploy.yml": SMALL.format("a"),
        "broken.yaml": 'name: "a\nwhen_to_use: Never',
        "notes/SKILL.md": "",
        "action.yml": "name: a\ndescription: b\nruns:\n  steps:\n    - run: make",
        "chart/pod.yaml": "{{- if .Values.on }}\nkind: Pod",
        ".cache/SKILL.md": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert skill_sources(tmp_path) == sorted(tmp_path / name for name in list(files)[:3])
