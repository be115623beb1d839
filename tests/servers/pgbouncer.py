"""A PgBouncer in transaction mode, on loopback, before one database."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.servers.programs import free_port, listens, program

_USER = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
_CONFIG = """
[databases]
pooled = host=127.0.0.1 port={server.port} dbname={name} user={server.username}

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


@contextmanager
def pgbouncer(url):
    """Gives the URL that leads to `url` through it."""
    binary, server, port = program("pgbouncer"), urlsplit(url), free_port()
    with tempfile.TemporaryDirectory(prefix="hardwon-pgbouncer-") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        Path(folder, "ini").write_text(_CONFIG.format(server=server, name=server.path[1:], port=port))
        with subprocess.Popen([binary, "--quiet", "ini"], cwd=folder, user=_USER) as process:
            try:
                while not listens(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                yield f"postgresql://{server.username}@127.0.0.1:{port}/pooled"
            finally:
                process.kill()
