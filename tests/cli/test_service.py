"""The commands against a real `mem serve`."""

import re
import socket

from tests.transcripts import NO_UPSTREAM, pushing

ERROR = NO_UPSTREAM.format("cart")
VARYING = re.compile(r"(?:fix|rec|job)_[0-9a-f]+|\d{4}-\d\d-\d\d[T ]?[\d:.Z]*|\d\.\d{3,}|Store .*")


def session(mem, *options):
    """What each command that can go through a service prints."""
    printed = []

    def run(*args, exits=0):
        result = mem(*args, *options, exits=exits)
        printed.append((args[0], VARYING.sub("…", result.stdout), VARYING.sub("…", result.stderr)))

    run("ingest", "push.jsonl", "--ingest-id", "ci/run 1")
    fix_id = mem.json("fixes")["fixes"][0]["id"]
    run("retry", "ci/run 1")
    run("context", ERROR)
    run("query", "upstream", "--type", "record")
    run("fixes")
    run("errors")
    run("outcome", fix_id, "--worked", "--outcome-id", f"o-{fix_id}")
    run("edit", fix_id, "--step", "git push -u origin HEAD")
    run("show", fix_id)
    run("add-fix", "error: the lock file is out of date", "--step", "make lock")
    run("status")
    run("forget", fix_id)
    run("forget", "ci/run 1")
    run("show", fix_id, exits=1)
    return printed


def test_every_command_prints_the_same_through_a_service(mem, jsonl, serving, monkeypatch, tmp_path):
    jsonl("push.jsonl", pushing())
    with serving() as (url, _):
        monkeypatch.setenv("MEM_HOME", str(tmp_path / "other"))
        for tenant, options in {"text": [], "json": ["--json"]}.items():
            monkeypatch.setenv("MEM_TENANT", tenant)
            embedded = session(mem, *options)
            with monkeypatch.context() as remote:
                remote.setenv("MEMORY_SERVICE_URL", url)
                assert session(mem, *options) == embedded


def test_a_key_works_from_its_creation_until_it_is_revoked(mem, serving, monkeypatch):
    with serving() as (url, _):
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        created = mem("keys", "create", "ci", "--read-only")
        assert "whatever MEMORY_SERVICE_URL names" in created.stderr
        assert "set MEMORY_API_KEY" in mem.refuses("status")
        monkeypatch.setenv("MEMORY_API_KEY", created.stdout)
        assert f"Store     {url}" in mem("status").stdout
        assert "read-only" in mem.refuses("forget", "run-1")
        assert mem("keys", "revoke", "ci").stdout == "Revoked ci.\n"
        assert "wrong or revoked" in mem.refuses("status")


def test_a_port_that_is_taken_is_named(mem, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on 127.0.0.1:{port}" in mem.refuses("serve", "--port", port)
