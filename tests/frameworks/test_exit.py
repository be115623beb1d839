import os
import socket
import subprocess
import sys

PROGRAM = """
from hardwon.frameworks import outbox
from hardwon.frameworks.link import Link

def finish(self, seconds, finish=outbox.Outbox.finish):
    print(seconds)
    finish(self, seconds)

outbox._EXIT_SECONDS, outbox.Outbox.finish = 1, finish
for _ in range(20):
    Link(None, "shop", lessons=False, timeout=1).outbox.add("run", {"role": "user", "text": "Hello."})
"""


def test_all_the_agents_of_a_program_share_its_wait_for_a_memory_that_hangs():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = os.environ | {"MEMORY_SERVICE_URL": f"http://127.0.0.1:{silent.getsockname()[1]}"}
        ended = subprocess.run([sys.executable, "-c", PROGRAM], env=env, capture_output=True, text=True, check=True)
    first, *others = map(float, ended.stdout.split())
    assert first <= 1
    assert others == [0] * 19
    assert ended.stderr.count("1 of the records were not stored") == 20
