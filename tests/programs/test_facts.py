import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from hardwon import InvalidInputError, Memory
from hardwon.programs import FactsError, Trait, known, unwrap


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(added_facts, encoding):
    added_facts('[does]\r\ndestroys = ["zap all"]\r\n'.encode(encoding))
    assert unwrap(["zap", "all"]).does("destroys")
    assert not unwrap(["zap", "one"]).does("destroys")


def test_a_users_exception_wins_over_a_shipped_fact(added_facts):
    added_facts('[does_not]\ndestroys = ["git clean"]')
    assert not unwrap(["git", "clean", "-f"]).does("destroys")
    assert unwrap(["git", "reset", "--hard"]).does("destroys")


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('[does]\ndestroy = ["a"]', "does.destroy: 'destroy' is none of"),
        ('[does]\ndestroys = "a"', "does.destroys: it must be a list of strings"),
        ('[does]\ndestroys = [""]', "does.destroys: '' must begin with a program"),
        ('[does]\ndestroys = ["*"]', "does.destroys: `*` alone"),
        ("[flags.value]\nzap = 3", "flags.value.zap: it must be a string"),
        ('launcher = ["a"]', "launcher: there is no such key"),
        ("[code]\ndestroys = ['(']", "code.destroys: missing )"),
        ("missing_modules = ['no module']", "missing_modules: each pattern needs one group"),
        ("[does\n", "line 1"),
        (b"\x80", "can't decode"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(added_facts, content, problem):
    path = added_facts(content)
    with pytest.raises(FactsError) as raised:
        known()
    assert str(raised.value).startswith(f"{path}: ")
    assert problem in str(raised.value)


def test_a_bad_file_stops_the_memory_from_opening(added_facts):
    added_facts("[does]\nzaps = []")
    with pytest.raises(InvalidInputError, match=r"MEM_PROGRAMS: .*mine\.toml: does\.zaps"):
        Memory()


def test_the_command_names_a_missing_file_without_a_traceback(monkeypatch):
    monkeypatch.setenv("MEM_PROGRAMS", "nowhere.toml")
    done = subprocess.run([sys.executable, "-m", "hardwon", "context", "a"], capture_output=True, text=True)
    assert "MEM_PROGRAMS: nowhere.toml: No such file" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_facts_need_only_the_standard_library():
    code = "import sys; old = {*sys.modules}; import hardwon.programs as p; p.known(); print(*{*sys.modules} - old)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"hardwon"}


def test_the_manual_explains_every_trait():
    page = (Path(__file__).parents[2] / "docs/reference/programs.md").read_text(encoding="utf-8")
    assert [trait for trait in get_args(Trait) if f"`{trait}`" not in page] == []
