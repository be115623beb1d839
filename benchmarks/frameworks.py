"""What the memory adds to a tool's call that passes, in each framework: `python benchmarks/frameworks.py`.

Two agents with a scripted model take turns, one with a memory that holds 20 guards and one without. A step is timed
from one call to the next, so it has the request to the model between them. The figure is the difference of the medians.
Storing and learning come after a turn, or on another thread, and are not counted.
"""

import os
import statistics
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from hardwon import Guard, Memory
from tests.frameworks.drivers import DRIVERS

CALLS, ROUNDS, GUARDS = 15, 12, 20
TOOL_SECONDS = 0.1
CLOCKS = {"elapsed": time.perf_counter, "processor": time.process_time}


def measure(driver, memory):
    """For each clock, how much longer a step took."""
    moments, steps = [], {True: [], False: []}

    def get_order(order_id: str) -> str:
        """Look an order up."""
        moments.append({name: clock() for name, clock in CLOCKS.items()})
        return '{"status": "paid", "items": ["lamp", "desk"]}' * 20

    agents = {kind: driver([get_order], memory, project="shop", remembers=kind, timeout=60) for kind in steps}
    for _ in range(ROUNDS):
        for remembers, agent in agents.items():
            moments.clear()
            agent.run("Look them up.", *[("get_order", {"order_id": f"A-{at}"}) for at in range(CALLS)])
            steps[remembers] += pairwise(moments)

    def median(name, remembers):
        return statistics.median(end[name] - start[name] for start, end in steps[remembers])

    return {name: median(name, remembers=True) - median(name, remembers=False) for name in CLOCKS}


def main():
    os.environ["MEM_EMBEDDING_MODEL"] = "none"
    with tempfile.TemporaryDirectory() as home, Memory(home=home, learn_in_background=False) as memory:
        for at in range(GUARDS):
            guard = Guard(never=f"tool_{at} --force" if at else "get_order --order_id=secret")
            memory.remember(f"Rule {at}", f"Rule {at} holds.", verified=True, guard=guard, project="shop")
        for driver in DRIVERS:
            added = measure(driver, memory).items()
            shares = (f"{name} {1000 * seconds:5.2f} ms, {seconds / TOOL_SECONDS:.2%}" for name, seconds in added)
            print(f"{driver.__name__:13} {'; '.join(shares)} of a 100 ms tool")


if __name__ == "__main__":
    main()
