import os
import socket
import subprocess
import sys
import time

PROGRAM = """
import time
from hardwon.frameworks import outbox
from hardwon.frameworks.link import Link

outbox._EXIT_SECONDS = 1
for _ in range(20):
    Link(None, "shop", lessons=False, timeout=1).outbox.add("run", {"role": "user", "text": "Hello."})
print(time.time())
"""


def test_all_the_agents_of_a_program_share_its_wait_for_a_memory_that_hangs():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = os.environ | {"MEMORY_SERVICE_URL": f"http://127.0.0.1:{silent.getsockname()[1]}"}
        ended = subprocess.run([sys.executable, "-c", PROGRAM], env=env, capture_output=True, text=True, check=True)
    assert time.time() - float(ended.stdout) < 18
    assert ended.stderr.count("1 of the records were not stored") == 20
