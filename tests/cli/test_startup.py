"""What is loaded and printed before any work is done."""

import subprocess
import sys
from importlib.metadata import version

import pytest
import typer

from hardwon.cli import app

HEAVY = {"fastembed", "onnxruntime", "numpy", "fastapi", "starlette", "uvicorn", "httpx2", "sqlalchemy"}


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


COMMANDS = dict(commands(typer.main.get_command(app)))


@pytest.mark.parametrize("args", [["-c", "import hardwon; hardwon.Memory"], ["-m", "hardwon", "--help"]])
def test_starting_loads_neither_the_model_nor_the_web_stack(args, home):
    log = subprocess.run([sys.executable, "-X", "importtime", *args], capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "hardwon.client" in loaded
    assert not loaded & HEAVY
    assert not home.exists()


def test_the_version_is_the_packages(mem):
    assert mem("--version").stdout == f"hardwon {version('hardwon')}\n"


def test_every_option_has_help():
    assert [(name, one.name) for name, command in COMMANDS.items() for one in command.params if not one.help] == []


PRINT_NO_DATA = {
    "distiller on",
    "distiller off",
    "init",
    "serve",
    "worker",
    "export",
    "backup",
    "reindex",
    "redact",
    "mcp",
    "run",
    "hooks run",
    "temporal worker",
}


def test_every_command_that_prints_data_takes_json():
    without = [name for name, command in COMMANDS.items() if not any("--json" in one.opts for one in command.params)]
    assert set(without) <= PRINT_NO_DATA
