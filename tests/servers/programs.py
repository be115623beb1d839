"""Find the programs that tests run against."""

import os
import shutil
import socket
from pathlib import Path

import pytest

INSTALLED = Path(os.environ.get("HARDWON_SERVERS", "/var/tmp/hardwon-servers")) / "bin"
"""Where scripts/install-servers puts them."""


def program(name):
    """Its path. Without it the test is skipped, or fails in CI."""
    found = shutil.which(name, path=os.pathsep.join([str(INSTALLED), os.environ["PATH"], "/usr/sbin"]))
    if not found:
        missing(f"{name} is not installed: run scripts/install-servers")
    return Path(found)


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
