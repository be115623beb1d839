"""A real Temporal server."""

import subprocess
import time
from contextlib import contextmanager

from tests.servers.programs import free_port, listens, program

# Otherwise a retry waits a second at least, whatever its policy says.
PROMPT_TIMERS = 'history.timerProcessorMaxTimeShift="10ms"'


@contextmanager
def temporal_server():
    """Yields its address."""
    port = free_port()
    command = [program("temporal"), "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", str(port)]
    command += ["--dynamic-config-value", PROMPT_TIMERS]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            health = [
                command[0],
                "operator",
                "namespace",
                "describe",
                "-n",
                "default",
                "--address",
                f"127.0.0.1:{port}",
            ]
            while not listens(port) or subprocess.run(health, capture_output=True).returncode:
                assert process.poll() is None, "the Temporal server did not start"
                time.sleep(0.1)
            yield f"127.0.0.1:{port}"
        finally:
            process.kill()
