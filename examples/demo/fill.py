"""Fill a store with a made-up month of an agent's work, to look at in the Visualizer.

MEM_HOME=/tmp/demo python examples/demo/fill.py && MEM_HOME=/tmp/demo mem serve
"""

import random
from datetime import UTC, datetime, timedelta

from hardwon import Guard, Memory

DAYS = 30
NO_MODULE = 'Traceback (most recent call last):\n  File "manage.py", line 3, in <module>\n    import yaml\n'

# A task, the command that fails, its error, and the step that mends it, if any does.
TROUBLES = [
    (
        "Check the settings",
        "python manage.py check",
        NO_MODULE + "ModuleNotFoundError: No module named 'yaml'",
        "pip install pyyaml",
    ),
    ("Run the release script", "./release.sh", "bash: ./release.sh: Permission denied", "chmod +x release.sh"),
    (
        "Deploy the cart service",
        "kubectl apply -n staging -f cart.yaml",
        'Error from server (NotFound): namespaces "staging" not found',
        "kubectl create namespace staging",
    ),
    ("Plan the new bucket", "terraform plan", 'Error: Module not installed. Run "terraform init".', "terraform init"),
    (
        "Start the local stack",
        "docker compose up -d",
        "Error response from daemon: network shop-net not found",
        "docker network create shop-net",
    ),
    (
        "Migrate the test database",
        "psql shop_test -f schema.sql",
        'psql: error: FATAL: database "shop_test" does not exist',
        "createdb shop_test",
    ),
    ("Build the storefront", "npm run build", "FATAL ERROR: JavaScript heap out of memory", None),
    (
        "Publish the image",
        "docker push registry.example.com/cart",
        "denied: requested access to the resource is denied",
        None,
    ),
    (
        "Upgrade the payments chart",
        "helm upgrade payments charts/payments",
        "Error: UPGRADE FAILED: timed out waiting for the condition",
        None,
    ),
    (
        "Fetch the exchange rates",
        "curl -f https://rates.example.com",
        "curl: (60) SSL certificate problem: certificate has expired",
        None,
    ),
    (
        "Pull the shared styles",
        "git submodule update",
        "fatal: No url found for submodule path 'styles' in .gitmodules",
        None,
    ),
    ("Install the linters", "npm ci", "npm error code ERESOLVE\nnpm error ERESOLVE could not resolve", None),
]
THREAD = [
    ("asker", "The build fails:\n```\nerror: linker `cc` not found\n```"),
    ("answerer", "The slim image has no compiler. Try `apt-get install -y build-essential`"),
    ("asker", "That worked, thanks!"),
]


def run(trouble: tuple[str, str, str, str | None], start: datetime) -> list[dict[str, object]]:
    task, command, error, remedy = trouble
    steps = [(command, error, 1), *([(remedy, "", 0), (command, "ok", 0)] if remedy else [])]
    results = [{"role": "tool_result", "command": ran, "text": text, "exit_code": code} for ran, text, code in steps]
    records = [{"role": "user", "text": task}, *results]
    return [record | {"timestamp": start + timedelta(seconds=20 * n)} for n, record in enumerate(records)]


def add_runs(memory: Memory, now: datetime) -> None:
    chance, ingests = random.Random(4), []
    for day in range(DAYS):
        start = now - timedelta(days=DAYS - 1 - day, minutes=30)
        met = TROUBLES[: 2 + day // 5][:6] * 3 + TROUBLES[6:] * (3 if day < 10 else 1)
        for number in range(chance.randint(1, 3) if start.weekday() > 4 else chance.randint(5, 9)):
            records = run(chance.choice(met), start + timedelta(minutes=2 * number))
            ingests.append({"records": records, "source": "transcript:ci", "ingest_id": f"ci-{day}-{number}"})
    memory.ingest_many(ingests)


def add_knowledge(memory: Memory, now: datetime) -> None:
    steps = [
        {"action": "kubectl rollout history deployment/cart", "description": "Find the last good revision."},
        {"action": "kubectl rollout undo deployment/cart"},
        {"action": "Tell the support channel", "required": False, "conditions": ["If orders were lost"]},
    ]
    memory.add_procedure("Roll back a bad release", id="roll-back", steps=steps, trigger="Errors rise after a deploy")
    for number, success in enumerate([True, False, True, True]):
        memory.outcome("roll-back", success, outcome_id=f"roll-back-{number}")
        memory.outcome(prompt="summarise-incident", success=success, quality=0.8, outcome_id=f"summary-{number}")
    note = memory.remember("Migrations run first", "Apply the schema before the deploy, never after.", verified=True)
    memory.link("roll-back", note.id)
    memory.remember("The rates feed is slow at midnight", "Wait five minutes before a retry.", kind="pattern")
    decision = memory.add_decision("kubectl", "Restart the cart", action="Delete its pod", reasoning="It holds a lock")
    memory.conclude_decision(decision.entity_id, True, outcome="The lock was freed")
    guide = "# Registry\n\n## Access is denied\nWhen a push is denied access to the resource, log in to the registry."
    memory.put_docs("doc:handbook", [{"path": "registry.md", "text": guide}])
    place = {"source": "mattermost", "channel": "builds", "thread_id": "m0"}
    memory.put_messages(
        place | {"id": f"m{n}", "username": who, "message": text, "timestamp": now - timedelta(minutes=60 - n)}
        for n, (who, text) in enumerate(THREAD)
    )


def add_effects(memory: Memory, now: datetime) -> None:
    """A lesson that had to be said again, a guard, and what hooks would have reported."""
    for days in (9, 4):
        turn = {"role": "user", "text": "Always use pnpm, never npm.", "timestamp": now - timedelta(days=days)}
        memory.ingest([turn], run_id=f"talk-{days}")
    guard = Guard(never="git push --force", instead="git push --force-with-lease")
    note = memory.remember("Push with a lease", "Others build on pushed commits.", guard=guard, verified=True)
    chance, fixes = random.Random(4), memory.fixes().fixes
    shown = [
        {"kind": "fix", "memory_id": fix.id, "followed": chance.choice(["worked"] * 7 + ["no", "no", "failed"])}
        for fix in fixes
        for _ in range(fix.successes - 1)
    ]
    memory.report_showings(
        one | {"id": f"shown-{n}", "characters": 300, "timestamp": now - timedelta(days=chance.uniform(0, DAYS - 1))}
        for n, one in enumerate([*shown, *[{"kind": "stop", "memory_id": note.id}] * 6])
    )


def fill(memory: Memory) -> None:
    now = datetime.now(UTC)
    add_runs(memory, now)
    add_knowledge(memory, now)
    add_effects(memory, now)


if __name__ == "__main__":
    with Memory(project="shop") as opened:
        fill(opened)
