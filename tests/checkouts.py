"""Small git checkouts."""

import subprocess

from tests.servers.programs import program


def checkout(folder, files=None):
    """Its project is the folder's name."""
    subprocess.run([program("git"), "init", "--quiet", folder], check=True)
    for path, content in (files or {}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
