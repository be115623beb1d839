import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from hardwon import Memory
from hardwon.distiller import choice
from hardwon.model.access import NewKey
from tests.formats import agent_logs
from tests.logs import ClaudeLog
from tests.test_repositories import git
from tests.transcripts import pushing

THEIRS = {"model": "opus", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}


def logged(user, cwd, session):
    log = ClaudeLog(cwd, session).row("user", f"This is task {session}")
    return log.failing().fixing().save(user / f".claude/projects/any/{session}.jsonl")


def runs(mem):
    return {one["name"]: one["runs"] for one in mem.json("projects")["projects"]}


def files(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


def test_it_learns_this_repositorys_past_alone_and_a_second_run_changes_nothing(mem, user, shop, repository):
    for session, cwd in {
        "a": shop,
        "b": shop / ".claude/worktrees/gone",
        "c": repository("blog"),
        "d": "/x/shop",
    }.items():
        logged(user, cwd, session)
    first = mem("init", "--yes").stdout
    assert "2 conversations of Claude Code, 1 commit" in first
    assert "-> git push -u origin" in first
    assert runs(mem) == {"acme/shop": 2}
    before = files(user)
    second = mem("init", "--yes").stdout
    assert "nothing new" in second
    assert "Connect " not in second
    assert (files(user), runs(mem)) == (before, {"acme/shop": 2})


def test_each_agents_logs_are_read_and_a_database_gives_only_this_repositorys_sessions(mem, user, shop, monkeypatch):
    monkeypatch.setattr(agent_logs, "FOLDER", str(shop))
    steps = agent_logs.FAILED, agent_logs.FIXED
    agent_logs.save(user / ".codex/sessions/2026/rollout.jsonl", agent_logs.codex(*steps))
    agent_logs.save(user / ".copilot/session-state/one/events.jsonl", agent_logs.copilot(*steps))
    agent_logs.save(user / ".gemini/tmp/shop/chats/session-1.jsonl", agent_logs.gemini(*steps))
    (user / ".codex/sessions/cut.jsonl.gz").write_bytes(b"\x1f\x8b")
    for folder in (".config/opencode", ".local/share/opencode"):
        (user / folder).mkdir(parents=True)
    sessions = [*agent_logs.opencode(*steps, name="ses_a"), *agent_logs.opencode(*steps, name="ses_b")]
    with (
        closing(sqlite3.connect(agent_logs.save_database(user / folder / "opencode.db", sessions))) as database,
        database,
    ):
        database.execute("UPDATE session SET directory = '/' WHERE id = 'ses_a'")
    assert "cut.jsonl.gz" in mem("init", "--yes").stderr
    assert runs(mem) == {"acme/shop": 4}


def test_commits_that_teach_nothing_are_accounted_for(mem, shop):
    git(shop, "commit", "--allow-empty", "-m", "Trigger the build")
    printed = mem("init", "--yes").stdout
    assert "Learned from 1 commit.\nCommits passed over: 1 without a message or a changed file." in printed


def test_a_deleted_worktree_of_any_name_is_known_by_a_commit_in_its_log(mem, user):
    line = subprocess.run(["git", "log", "--oneline"], capture_output=True, text=True, check=True).stdout
    ClaudeLog("/gone/oslo", "a").failing().bash("git log --oneline", line).save(user / ".claude/projects/x/a.jsonl")
    logged(user, "/gone/oslo", "b")
    ClaudeLog("/gone/rome", "c").bash("git log", f"{line[:8]}Something else").save(user / ".claude/projects/x/c.jsonl")
    mem("init", "--yes")
    assert runs(mem) == {"acme/shop": 2}
    mem("ingest", logged(user, "/gone/oslo", "later"))
    assert runs(mem) == {"acme/shop": 3}


@pytest.mark.parametrize(("options", "answer", "exits"), [([], "n\n", 1), ([], "", 1), (["--dry-run"], "", 0)])
def test_nothing_changes_without_consent(mem, user, shop, home, options, answer, exits):
    logged(user, shop, "a")
    before = files(user)
    assert "~/.claude/settings.json" in mem("init", *options, stdin=answer, exits=exits).stdout
    assert files(user) == before
    assert not home.exists()


def test_only_a_persons_own_yes_turns_the_distiller_on(mem):
    for options, answers in ((["--yes"], "y\ny\n"), ([], "\n\n")):
        mem("init", *options, stdin=answers)
        assert not choice.current().is_on
    mem("init", stdin="y\ny\n")
    assert choice.current().name == "claude-code"
    mem("init", "--undo", "--yes")
    assert not choice.current().is_on


def test_undoing_the_last_repository_restores_the_agents_settings(mem, user, shop, repository, monkeypatch):
    (settings := user / ".claude/settings.json").write_text(json.dumps(THEIRS))
    for folder in (repository("blog"), shop):
        monkeypatch.chdir(folder)
        mem("init", "--yes")
    assert "blog is still set up" in mem("init", "--undo", "--yes").stdout
    assert "hooks run" in settings.read_text()
    assert mem.json("remember", "Astray")["project"] == "default"
    monkeypatch.chdir(user / "blog")
    mem("init", "--undo", "--yes")
    assert json.loads(settings.read_text()) == THEIRS
    assert not (user / ".claude.json").exists()
    assert "nothing to undo" in mem("init", "--undo").stdout


def test_hooks_that_were_there_keep_their_options_and_outlast_an_undo(mem, user, shop):
    mem("hooks", "install", "--quiet", "--exclude", "private")
    before = (user / ".claude/settings.json").read_text()
    logged(user, shop / "private", "a")
    mem("init", "--yes")
    assert runs(mem) == {"acme/shop": 0}
    mem("init", "--undo", "--yes")
    assert (user / ".claude/settings.json").read_text() == before


def test_settings_that_cannot_be_read_are_named_and_left_alone(mem, user):
    (user / ".claude.json").write_text("{")
    assert ".claude.json" in mem("init", "--yes", exits=1).stderr
    assert list(files(user / ".claude")) == []


def test_commands_use_the_project_afterwards_and_warn_before(mem, user, repository, tmp_path):
    assert "agents in this repository read acme/shop" in mem("remember", "A zebra astray").stderr
    mem("init", "--yes", "--no-past")
    (transcript := tmp_path / "push.jsonl").write_text("\n".join(map(json.dumps, pushing())))
    (user / "docs").mkdir()
    (user / "docs/a.md").write_text("# Zebra")
    assert mem("remember", "A zebra at home").stderr == ""
    mem("ingest", transcript, logged(user, repository("blog"), "a"))
    mem("ingest", "--source", f"doc:{user}/docs")
    assert runs(mem) == {"acme/blog": 1, "acme/shop": 1, "default": 0}
    assert [one["project"] for one in mem.json("query", "zebra")["results"]] == ["acme/shop"] * 2
    assert mem.json("query", "zebra", "--project", "")["count"] == 3


def test_conversations_that_are_in_another_project_are_joined_only_when_asked(mem, user, shop):
    mem("ingest", logged(user, shop, "a"), "--project", "shop")
    assert "mem projects join shop acme/shop" in mem("init", "--yes").stdout
    assert runs(mem) == {"acme/shop": 0, "shop": 1}
    mem("init", stdin="y\ny\nn\n")
    assert runs(mem) == {"acme/shop": 1}


def test_a_renamed_project_is_the_repositorys_from_then_on(mem):
    mem("init", "--yes")
    mem("projects", "rename", "acme/shop", "store")
    assert mem("projects").stdout.startswith("* store  1 earlier task (formerly acme/shop)")
    assert "Use the project store," in mem("init", "--dry-run").stdout


def test_a_colleague_joins_a_service_and_the_key_stays_out_of_the_repository(
    mem, service, serving, user, shop, repository, tmp_path, monkeypatch
):
    key = service.keys.create(NewKey(name="colleague"))
    with serving() as (url, _):
        monkeypatch.setenv("MEM_HOME", str(own := tmp_path / "own"))
        assert mem.refuses("init", "--yes", "--service", url).count("MEMORY_API_KEY") == 1
        assert not own.exists()
        logged(user, shop, "a")
        printed = mem("init", "--service", url, stdin=f"{key}\ny\nn\n").output
        assert key not in printed
        assert "your team can read them" in printed.partition("Go on?")[0]
        assert "Send your team's prompts" in printed
        note = mem.json("remember", "Shared")["id"]
        with Memory(url, api_key=key) as team:
            assert team.get(note).project == "acme/shop"
        mem("ingest", logged(user, shop, "a"), logged(user, repository("diary"), "b"))
        assert runs(mem) == {"acme/shop": 1}
        [kept] = [path for path, content in files(user, own).items() if key.encode() in content]
        assert (kept.parent.parent, kept.stat().st_mode & 0o077) == (own, 0)
        monkeypatch.chdir(user)
        assert runs(mem) == {}
        monkeypatch.chdir(shop)
        assert "key" in mem.refuses("init", "--yes", "--service", url.replace("127.0.0.1", "localhost"))
    mem("init", "--undo", "--yes")
    assert not kept.exists()


def test_outside_a_repository_it_says_so(mem, user, monkeypatch):
    monkeypatch.chdir(user)
    assert "no git repository" in mem.refuses("init")
