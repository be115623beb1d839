"""What the environment sets."""

import re
from pathlib import Path

import pytest

from hardwon import InvalidInputError
from hardwon.distiller.choice import Choice
from hardwon.settings import Settings


def test_a_blank_variable_is_an_unset_one(monkeypatch):
    for name in ("MEM_PROJECT", "MEMORY_SERVICE_URL"):
        monkeypatch.setenv(name, "")
    settings = Settings.read()
    assert (settings.project, settings.service_url) == (None, None)


def test_a_bad_value_is_named_by_where_it_came_from(monkeypatch):
    monkeypatch.setenv("MEM_TENANT", " blue")
    with pytest.raises(InvalidInputError, match=r"^project: .*; MEM_TENANT: "):
        Settings.read(project=" shop")


def test_the_store_stays_put_when_the_program_changes_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEM_HOME", "store")
    assert Settings.read().home == tmp_path / "store"


def test_a_tilde_is_the_users_folder(monkeypatch):
    monkeypatch.setenv("MEM_MODEL_CACHE", "~/models")
    assert Settings.read().model_cache == Path.home() / "models"
    with pytest.raises(InvalidInputError, match="home: ~no-such-user is no user's folder"):
        Settings.read(home="~no-such-user/store")


def test_secrets_are_not_in_a_printed_setting(monkeypatch):
    monkeypatch.setenv("MEMORY_API_KEY", "hunter2")
    monkeypatch.setenv("MEM_DATABASE_URL", "postgresql://app:hunter2@db/x")
    assert "hunter2" not in repr(Settings.read())


def test_every_setting_is_documented_and_no_other():
    root, variable = Path(__file__).parents[2], r"\bMEM(?:ORY)?_[A-Z_]*[A-Z]\b"
    source = "".join(path.read_text(encoding="utf-8") for path in root.glob("src/**/*.py"))
    names = {
        *(field.validation_alias or f"MEM_{name.upper()}" for name, field in Settings.model_fields.items()),
        *(f"MEM_DISTILL_{name.upper()}" for name in Choice.model_fields if name != "name"),
        *re.findall(variable, source),
    }
    page = (root / "docs/reference/settings.md").read_text(encoding="utf-8")
    assert set(re.findall(variable, page)) == names
