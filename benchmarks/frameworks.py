"""What the memory adds to a tool's call that passes, in each framework: `python benchmarks/frameworks.py`.

Two agents with a scripted model take turns, one with a memory that holds 20 guards and one without. A run makes 40
calls. It is timed from its first call to its last, with the requests to the model between them, and no brief.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from hardwon import Guard, Memory
from tests.frameworks.drivers import DRIVERS

CALLS, ROUNDS, GUARDS = 40, 15, 20
TOOL_SECONDS = 0.1
CLOCKS = {"elapsed": time.perf_counter, "processor": time.process_time}


def measure(driver, memory):
    """For each clock, the median of what a call took longer."""
    moments = []

    def get_order(order_id: str) -> str:
        """Look an order up."""
        moments.append([clock() for clock in CLOCKS.values()])
        return '{"status": "paid", "items": ["lamp", "desk"]}' * 20

    def per_call(remembers):
        agent = driver([get_order], memory, project="shop", remembers=remembers, timeout=60)
        moments.clear()
        agent.run("Look them up.", *[("get_order", {"order_id": f"A-{at}"}) for at in range(CALLS)])
        if remembers:
            agent.flush()
        return [(last - first) / (CALLS - 1) for first, last in zip(moments[0], moments[-1], strict=True)]

    rounds = [(per_call(remembers=True), per_call(remembers=False)) for _ in range(ROUNDS)]
    return {name: statistics.median(one[at] - bare[at] for one, bare in rounds) for at, name in enumerate(CLOCKS)}


def main():
    with tempfile.TemporaryDirectory() as home, Memory(home=home) as memory:
        for at in range(GUARDS):
            guard = Guard(never=f"tool_{at} --force" if at else "get_order --order_id=secret")
            memory.remember(f"Rule {at}", f"Rule {at} holds.", verified=True, guard=guard, project="shop")
        for driver in DRIVERS:
            added = measure(driver, memory).items()
            shares = (f"{name} {1000 * seconds:5.2f} ms, {seconds / TOOL_SECONDS:.2%}" for name, seconds in added)
            print(f"{driver.__name__:13} {'; '.join(shares)} of a 100 ms tool")


if __name__ == "__main__":
    main()
