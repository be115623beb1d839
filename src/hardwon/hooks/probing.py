"""Send an event through an installed hook, as its agent would. Nothing is stored, and nothing counts as shown."""

import json
import re
import subprocess
from typing import NamedTuple

from hardwon.hooks.agents.protocol import TIMEOUT_SECONDS, Agent
from hardwon.hooks.reacting import PROBE


class Probe(NamedTuple):
    project: str | None = None
    """The one that the hook would use."""
    fault: str | None = None


def probe(agent: Agent, command: str, cwd: str) -> Probe:
    sent = json.dumps(agent.sample(PROBE, cwd))
    try:
        done = subprocess.run(
            command, shell=True, cwd=cwd, input=sent, capture_output=True, errors="replace", timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return Probe(fault=f"it gave no answer in {TIMEOUT_SECONDS} seconds")
    if not (found := re.search(rf'"{PROBE} (project|fault) ((?:[^"\\]|\\.)*)"', done.stdout)):
        complaint = done.stderr.strip().rpartition("\n")[2]
        return Probe(fault=complaint or f"it exited with {done.returncode}, and gave no answer")
    return Probe(**{found[1]: json.loads(f'"{found[2]}"')})
