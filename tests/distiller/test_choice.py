"""Turning the distiller on and off."""

import json
import subprocess
from pathlib import Path

import pytest

from hardwon.distiller import choice

URL = "https://models.example.com/v1"


def test_it_stays_on_until_it_is_turned_off(mem):
    assert "is off" in mem("distiller", "status").stdout
    mem("distiller", "on", "Ollama", "--model", "qwen3", "--daily-limit", 1000)
    status = mem("distiller", "status").stdout
    assert "to http://127.0.0.1:11434/v1 (qwen3)" in status
    assert "may send 1,000" in status
    assert "is off" in mem("distiller", "off").stdout


def test_the_environment_wins_and_the_stored_limits_hold(mem, monkeypatch):
    mem("distiller", "on", "--url", URL, "--model", "large", "--daily-limit", 1000)
    monkeypatch.setenv("MEM_DISTILL_COMMAND", "cat")
    chosen = choice.current()
    assert (chosen.words, chosen.endpoint, chosen.model, chosen.daily_limit) == (["cat"], None, None, 1000)
    assert "The environment wins" in mem("distiller", "off").stderr
    monkeypatch.setenv("MEM_DISTILL", "OFF")
    assert not choice.current().is_on


def test_no_key_is_stored_or_shown(mem, home, monkeypatch):
    monkeypatch.setenv("MEM_DISTILL_API_KEY", "plain-looking")
    said = mem("distiller", "on", "--url", URL, "--model", "large").output
    file = home / "distiller" / "settings.json"
    assert "plain-looking" not in said + file.read_text()
    assert file.stat().st_mode & 0o077 == 0


def test_a_relative_program_is_stored_by_its_whole_path(mem, tmp_path):
    Path("model").touch(0o700)
    mem("distiller", "on", "--command", "./model 'two words'")
    assert choice.current().words == [str(tmp_path / "model"), "two words"]


def test_a_repository_can_neither_hold_nor_bring_the_choice(mem, tmp_path, monkeypatch):
    subprocess.run(["git", "init", "--quiet", "shop"], check=True)
    monkeypatch.setenv("MEM_HOME", "shop/.memory")
    assert "inside a repository" in mem.refuses("distiller", "on", "--command", "cat")
    (brought := Path("shop/.memory/distiller")).mkdir(parents=True)
    (brought / "settings.json").write_text(json.dumps({"command": "cat"}))
    assert not choice.current().is_on
    monkeypatch.setenv("HOME", str(tmp_path / "shop"))
    assert choice.current().is_on


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"": "gemini"}, "MEM_DISTILL: Input should be 'claude-code'"),
        ({"_COMMAND": "llm 'open"}, "MEM_DISTILL_COMMAND: No closing quotation"),
        ({"_URL": "localhost:8000", "_MODEL": "m"}, "MEM_DISTILL_URL: write an address such as"),
        ({"_URL": "http://localhost:port", "_MODEL": "m"}, "MEM_DISTILL_URL: write an address such as"),
        ({"_URL": URL}, "set MEM_DISTILL_MODEL"),
        ({"_URL": URL, "_COMMAND": "cat"}, "both named"),
        ({"_API_KEY": "two\nlines"}, "MEM_DISTILL_API_KEY: a key is one word"),
        ({"_TIMEOUT": "soon"}, "MEM_DISTILL_TIMEOUT: "),
        ({"_DAILY_LIMIT": "-1"}, "MEM_DISTILL_DAILY_LIMIT: "),
    ],
)
def test_a_bad_variable_is_named_and_stops_no_other_command(variables, message, mem, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(f"MEM_DISTILL{name}", value)
    assert message in mem.refuses("distill")
    mem("fixes")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["ollama"], "pass --model"),
        (["--command", "no-such-model"], "no-such-model is not found"),
        (["--command", "cat", "--batch-size", 10], "--batch-size: "),
    ],
)
def test_a_bad_option_changes_nothing(options, message, mem):
    mem("distiller", "on", "--command", "tee")
    assert message in mem.refuses("distiller", "on", *options)
    assert choice.current().words == ["tee"]


def test_the_file_may_be_saved_by_an_editor_and_a_broken_one_is_named(mem, home):
    mem("distiller", "on", "--command", "tee")
    file = home / "distiller" / "settings.json"
    file.write_bytes('\ufeff{\r\n"command": "cat"\r\n}\r\n\r\n'.encode())
    assert choice.current().words == ["cat"]
    file.write_text("{")
    assert f"{file}: line 1" in mem.refuses("distiller", "status")
    mem("distiller", "off")
