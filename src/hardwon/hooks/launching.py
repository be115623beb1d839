"""Start a background process that neither holds up the agent nor ends with the hook."""

import os
import subprocess
import sys
import warnings

from hardwon.hooks.folder import home


def launch_learning() -> None:
    launch("hardwon.hooks.background.learning")


def launch(module: str, *args: str, stdin: int = subprocess.DEVNULL) -> None:
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):  # nobody waits for it
        subprocess.Popen(
            # Without -P, a file in the current folder could stand in for a module.
            [sys.executable, "-P", "-m", module, *args],
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env={**os.environ, "MEM_HOME": str(home())},
            start_new_session=True,
        )
