"""What a page's commands take for granted, and after the `yield`, what its prose says that they do.

A scene's arguments are fixtures. A page without one starts from an empty store and `examples/`.
"""

import inspect
import json
import os
import re
import subprocess
import zipfile
from contextlib import contextmanager, nullcontext
from pathlib import Path

from hardwon import Memory
from hardwon.connectors.workspace import Workspace
from hardwon.hooks.asking import dismiss_answerer
from hardwon.importing.commits import import_commits
from tests.checkouts import checkout
from tests.cli.conftest import Mem
from tests.docs.pages import block_with
from tests.histories import Repository
from tests.logs import ClaudeLog, codex_call, codex_row, lines
from tests.servers import chat
from tests.servers.programs import program
from tests.tasks import converse, mending
from tests.teaching import taught
from tests.transcripts import deploying, failed, installing, pushing, ran, solved_in_chat

_SCENES = {}


def scene(*pages):
    return lambda function: _SCENES.update(dict.fromkeys(pages, contextmanager(function)))


def scene_of(page, request):
    if page not in _SCENES:
        return nullcontext()
    return _SCENES[page](*map(request.getfixturevalue, inspect.signature(_SCENES[page]).parameters))


def write(path, text):
    path = Path(path).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def commit_all(folder, branch):
    git = [program("git"), "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for args in ["init", "-b", branch], ["add", "."], ["commit", "-m", "Begin"], ["remote", "add", "origin", "."]:
        subprocess.run([*git, *args], check=True, capture_output=True)


def write_agents_logs():
    write("~/.claude/projects/shop/one.jsonl", str(ClaudeLog().failing().fixing()))
    meta = codex_row("session_meta", id="019d0001-0000-7000-8000-000000000000", cwd="/gone/shop")
    write("~/.codex/sessions/one.jsonl", lines([meta, *codex_call("exec_command", {"cmd": "make"}, "Built")]))


def begin_a_branch(memory):
    """The reader is on `login`, and the memory knows how `cart` was pushed."""
    commit_all(".", "login")
    memory.ingest(pushing("cart"), project="shop")


@scene("docs/tutorial.md")
def _(terminal, monkeypatch):
    program("jq")
    monkeypatch.setenv("MEM_HOOKS_TIMEOUT", "30")
    terminal.stand_ins["note_…"] = lambda: re.search(r"note_\w+", "".join(terminal.printed))[0]
    try:
        yield
    finally:
        dismiss_answerer()
    assert not Path("~/.claude").expanduser().exists()


@scene("README.md", "docs/how-to/setup.md")
def _():
    commit_all(".", "main")
    for session in "ab":
        log = ClaudeLog(Path.cwd(), session).row("user", f"This is task {session}")
        write(f"~/.claude/projects/shop/{session}.jsonl", str(log.failing().fixing()))
    yield


@scene("docs/reference/briefs.md")
def _(memory):
    memory.remember(
        "Migrate before a deploy", "New pods crash on the old schema.", kind="correction", verified=True, project="shop"
    )
    for service in "cart", "search":
        memory.ingest(deploying(service), project="shop", success=True)
    for run_id in "monday", "tuesday", "friday":
        memory.ingest(installing(), project="shop", run_id=run_id)
    yield
    assert "Migrate before a deploy" in Path("AGENTS.md").read_text(encoding="utf-8")


@scene("docs/explanation/earlier-work.md")
def _(memory):
    converse(memory, mending(), project="shop")
    yield


@scene("docs/how-to/agents.md")
def _():
    yield
    assert "[mcp_servers.hardwon]" in Path("~/.codex/config.toml").expanduser().read_text()


@scene("docs/reference/hooks.md")
def _(memory):
    write_agents_logs()
    yield
    assert memory.fixes().count == 1
    assert "hooks" in json.loads(Path("~/.claude/settings.json").expanduser().read_text())


@scene("docs/reference/cli.md")
def _(memory, terminal):
    begin_a_branch(memory)
    guess = [failed("./pack.sh", "error: the manifest is sealed"), ran("./tools/thaw"), ran("./pack.sh", "ok")]
    memory.ingest(guess, project="shop", run_id="a-log")
    yield
    assert any("git push -u origin login" in printed for printed in terminal.printed)


@scene("docs/how-to/commits.md")
def _(memory):
    commit_all(".", "main")
    yield
    assert [found.title for found in memory.query(entity_type="work").results] == ["Begin"]


@scene("docs/how-to/connectors.md")
def _(terminal, memory):
    with chat.Slack() as slack:
        slack.say("The build is green")
        settings = block_with("[profiles.shop]", "docs/how-to/connectors.md").text.replace(', "shop-incidents"', "")
        write("hardwon.toml", f'{settings}url = "{slack.url}"')
        assert [one.url for one in Workspace.find().connectors().values()] == [slack.url]
        terminal.stand_ins["TOKEN=…"] = f"TOKEN={chat.TOKEN}"
        Path("exports").mkdir()
        with zipfile.ZipFile("exports/shop.zip", "w") as export:
            decision = {"type": "message", "user": "U1", "ts": "1700000000.000100", "text": "We decided to use uv"}
            export.writestr("channels.json", json.dumps([{"id": "C1", "name": "shop-dev"}]))
            export.writestr("shop-dev/2023-11-14.json", json.dumps([decision]))
        yield
    assert [one.content for one in memory.query(entity_type="message").results] == ["The build is green"]
    assert len(list(Path("scripts/slack/generated").glob("*-shop-history.*"))) == 2


@scene("docs/how-to/distiller.md")
def _(memory, monkeypatch):
    claude = write("~/bin/claude", """#!/bin/sh\necho '{"lessons": []}'\n""")
    claude.chmod(0o755)
    monkeypatch.setenv("PATH", str(claude.parent), prepend=os.pathsep)
    memory.ingest([{"role": "user", "text": "We are in beta, so only patch releases."}], project="shop")
    assert memory.distill(dry_run=True).unread.turns == 1
    yield
    assert memory.distill(dry_run=True).unread.turns == 0


@scene("docs/reference/http.md")
def _(terminal, serving):
    program("curl")
    write("~/.curlrc", 'silent\nshow-error\nfail-with-body\nnoproxy = "*"\n')
    with serving() as (url, _):
        terminal.stand_ins["localhost:8080"] = url
        yield
    stored, context, found, fixes = map(json.loads, terminal.printed[:4])
    assert stored["learned"]["fixes"] == 1
    assert context["matches"][0]["steps"] == ["git push -u origin login"]
    assert [one["entity_type"] for one in found["results"]] == ["fix"]
    assert fixes["count"] == 1
    [failure] = json.loads(terminal.printed[5])["failures"]
    assert (failure["fix"], failure["fix_id"]) == (["git push -u origin cart"], fixes["fixes"][0]["id"])


@scene("docs/how-to/notes.md")
def _(terminal, memory):
    terminal.stand_ins["note_…"] = lambda: terminal.printed[0].split()[0]
    yield
    assert [one.title for one in memory.query().results] == ["Staging port"]


@scene("docs/how-to/operation.md")
def _(terminal, postgres):
    team, other = postgres.create(), postgres.create()
    terminal.stand_ins |= {"postgresql://hardwon:PASSWORD@db.example.com/hardwon": team, "postgresql://…": other}
    with Memory(team) as shared:
        shared.ingest(pushing())
    yield
    with Memory(other) as moved:
        assert moved.fixes().count == 1


@scene("docs/how-to/promotion.md")
def _(terminal, memory):
    memory.put_messages(solved_in_chat("fatal: bad object HEAD", "git fetch --refetch", "t1"))
    memory.put_messages(solved_in_chat("bash: jq: command not found", "brew install jq", "t2"))
    one, other = memory.candidates().candidates
    terminal.stand_ins |= {"thr_3f9…": one.id, "thr_b27…": other.id}
    yield
    assert [memory.candidates(state=state).count for state in ("promoted", "dismissed")] == [1, 1]


@scene("docs/how-to/reference-docs.md")
def _(terminal):
    runbook = (
        "# QueueBacklogGrowing\n\n## Meaning\n\nConsumers of a queue lag behind its producers.\n\n"
        "## Mitigation\n\nAdd a consumer with `fleet scale consumer 4`.\n"
    )
    repository = write("~/runbooks/alerts/QueueBacklogGrowing.md", runbook).parents[1]
    commit_all(repository, "main")
    terminal.stand_ins["git@github.com:acme/runbooks.git"] = repository
    write("~/vault/Tides.md", "# Tides\n\nThe table is by the door.\n")
    yield


@scene("docs/how-to/replay.md")
def _():
    write_agents_logs()
    program("jq")
    yield


@scene("docs/how-to/review.md")
def _(terminal, memory):
    checkout(Path.cwd())
    terminal.stand_ins["note_…"] = taught(memory, project="shop").id
    yield
    assert [one.guard.never for one in memory.guards().guards] == ["npm install"]
    assert "- Use pnpm, never npm." in Path("AGENTS.md").read_text(encoding="utf-8")


@scene("docs/how-to/shell.md")
def _(memory, monkeypatch):
    begin_a_branch(memory)
    monkeypatch.setenv("CI", "true")  # so that nothing is learned in the background
    monkeypatch.setenv("MEM_HOOKS_TIMEOUT", "30")
    try:
        yield
    finally:
        dismiss_answerer()


@scene("docs/how-to/skills.md")
def _():
    for service in "cart", "search":
        write(f"runs/{service}.jsonl", lines(deploying(service)))
    write("skills/restore.yaml", block_with("name: restore_staging", "docs/how-to/skills.md").text)
    yield
    assert {path.parent.name for path in Path().glob(".claude/skills/*/SKILL.md")} == {
        "deploy-service-with-kubectl",
        "restore-staging",
    }


@scene("docs/how-to/temporal.md")
def _(terminal, temporal, monkeypatch):
    for name in "TEMPORAL_HOSTPORT", "TEMPORAL_ADDRESS":
        monkeypatch.setenv(name, temporal)
    kubectl = write("~/bin/kubectl", "#!/bin/sh\necho Back-off restarting failed container\n")
    kubectl.chmod(0o755)
    kubectl.with_name("temporal").symlink_to(program("temporal"))
    monkeypatch.setenv("PATH", str(kubectl.parent), prepend=os.pathsep)
    write("routes.yaml", block_with("routes:", "docs/how-to/temporal.md").text)
    Mem()("temporal", "start", "--workflow=Order", "--id=order-7", "--task-queue=shop", "--input={}", "--no-wait")
    yield
    assert "The task succeeded" in terminal.printed[-1]


@scene("docs/how-to/transcripts.md")
def _(memory):
    write_agents_logs()
    yield
    assert memory.fixes().count == 1


@scene("docs/how-to/visualizer.md")
def _(terminal, home, memory):
    terminal.stand_ins["/tmp/demo"] = home
    script = Path("examples/demo/fill.py")
    write(script, script.read_text(encoding="utf-8").replace("DAYS = 30", "DAYS = 3"))  # a month takes seconds
    yield
    assert memory.fixes().count


@scene("docs/explanation/where-the-work-is.md")
def _(memory):
    shop = Repository(Path.cwd())
    for number in range(5):
        shop.commit(f"Round the total, case {number}", "billing/invoice.rb", "billing/tax.rb")
        shop.commit(f"Expire a session, case {number}", "auth/session.rb")
    import_commits(memory, shop.folder)
    yield
