"""Better rules reach old data, and leave no trace of what they remove."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from hardwon import Memory
from hardwon.cli import app
from hardwon.model.access import Caller
from hardwon.model.problems import ForbiddenError, InvalidInputError
from hardwon.redaction import REDACTED
from hardwon.store.rows import TABLES
from tests.promises.releases import RELEASES

# No shipped rule knows it, so it is stored until the user adds a pattern.
SECRET = "acme" + "7fq2x9lmw4"


@pytest.fixture
def add_pattern(tmp_path, monkeypatch):
    def add(content=r"\bacme\d\w{9}", encoding="utf-8"):
        (tmp_path / "patterns.txt").write_text(content, encoding=encoding)
        monkeypatch.setenv("MEM_SECRET_PATTERNS", str(tmp_path / "patterns.txt"))

    return add


def run(day):
    steps = [
        ("./deploy.sh", f"error: licence {SECRET} is not activated", 1),
        (f"frobctl activate {SECRET}", "ok", 0),
        ("./deploy.sh", "deployed", 0),
    ]
    said = {"role": "user", "text": f"Deploy the shop. From now on always use the licence {SECRET}, never the trial."}
    ran = [
        {"role": "tool_result", "command": command, "text": text, "exit_code": code} for command, text, code in steps
    ]
    return [{**said, "timestamp": f"2026-03-0{day}T09:00:00Z"}, *ran, {"role": "assistant", "text": f"Used {SECRET}."}]


def fill(memory):
    for day in (1, 2):
        memory.ingest(run(day), run_id=f"run-{day}", ingest_id=f"ingest-{day}", success=True)
    learned = memory.fixes().fixes[0]
    memory.outcome(learned.id, success=True, note=f"worked with {SECRET}")
    written = memory.add_fix(f"error: seat {SECRET} is taken", [f"frobctl free {SECRET}"], command="frobctl up")
    memory.edit(written.id, steps=[f"frobctl free --now {SECRET}"])
    note = memory.remember("Licence", f"The licence is {SECRET}", guard={"never": f"frobctl revoke {SECRET}"})
    memory.edit(note.id, content=f"Ask before using {SECRET}")
    return learned, written, note


def traces(service, home):
    """The tables and the files that hold it, in any case."""
    with service.database.read() as connection:
        names = sa.inspect(connection).get_table_names()
        held = {
            name: str(connection.execute(sa.select(sa.text("*")).select_from(sa.table(name))).all()) for name in names
        }
    files = [
        file.name for file in home.rglob("*") if file.is_file() and SECRET[4:].encode() in file.read_bytes().lower()
    ]
    return {*files, *(name for name, rows in held.items() if SECRET[4:] in rows.lower())}


def ids(service):
    with service.database.read() as connection:
        return set(connection.scalars(sa.select(TABLES["entities"].c.id)))


def test_no_trace_is_left_and_ids_edits_and_outcomes_stay(memory, service, home, add_pattern):
    learned, written, note = fill(memory)
    before = ids(service)
    assert {"entities", "records", "occurrences", "versions", "outcomes"} <= traces(service, home)
    add_pattern()

    assert memory.redact().secrets == 1

    assert traces(service, home) == set()
    assert ids(service) == before
    assert memory.get(note.id).content == f"Ask before using {REDACTED}"
    assert [outcome.note for outcome in memory.get(learned.id).outcomes] == [f"worked with {REDACTED}"]
    for fix, command in ((learned, "./deploy.sh"), (written, "frobctl up")):
        assert memory.context(fix.error, command=command).matches[0].id == fix.id
    assert memory.redact().rows == 0


def test_an_interrupted_redaction_is_finished_by_the_next(memory, service, home, add_pattern):
    fill(memory)
    add_pattern()
    with patch("hardwon.store.texts.release", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        memory.redact()
    assert memory.status().needs_redaction
    memory.redact()
    assert traces(service, home) == set()


def test_a_run_that_is_sent_again_afterwards_is_known(memory, add_pattern):
    fill(memory)
    add_pattern()
    memory.redact()
    records = memory.status().records
    memory.ingest(run(1), run_id="run-1", ingest_id="ingest-1", success=True)
    memory.ingest([{**record, "source_position": at} for at, record in enumerate(run(2))], run_id="run-2")
    assert memory.status().records == records


def test_a_secret_goes_also_where_nothing_gives_it_away(memory, service, home, add_pattern):
    memory.ingest([{"role": "user", "text": f"licence={SECRET}"}, {"role": "assistant", "text": f"I took {SECRET}"}])
    add_pattern(r"licence=(\w+)")
    memory.redact()
    assert traces(service, home) == set()


def test_status_asks_for_it_from_a_new_pattern_until_it_is_done(memory, add_pattern):
    memory.remember("Licence", "Use pnpm")
    assert not memory.status().needs_redaction
    add_pattern()
    assert "mem redact" in CliRunner().invoke(app, ["status"]).stdout
    assert CliRunner().invoke(app, ["redact"]).stdout == "Found no secret.\n"
    assert not memory.status().needs_redaction


@pytest.mark.database("sqlite")
def test_a_store_of_the_first_release_needs_it(home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "hardwon.db")) as store:
        store.executescript((RELEASES[0] / "store.sql").read_text(encoding="utf-8"))
    with Memory() as memory:
        assert memory.status().needs_redaction
        memory.redact()
        assert not memory.status().needs_redaction


def test_it_reaches_one_tenant_and_needs_all_its_rights(memory, service, home, add_pattern):
    memory.remember("Licence", f"The licence is {SECRET}")
    add_pattern()
    assert service.redactor.redact_again(Caller("other")).rows == 0
    for caller in (Caller("default", projects=("shop",)), Caller("default", rights="contribute")):
        with pytest.raises(ForbiddenError):
            service.redactor.redact_again(caller)
    assert "entities" in traces(service, home)


@pytest.mark.database("sqlite")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_patterns_are_read_as_people_save_them(home, add_pattern, encoding):
    add_pattern("# Licences\r\n\r\n  acme\\w+  \r\n", encoding)
    with Memory() as memory:
        assert memory.remember("Licence", f"Use {SECRET} here").content == f"Use {REDACTED} here"
        assert not memory.status().needs_redaction


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(("line", "cause"), [("acme(", "no regular expression"), ("x*", "empty text")])
def test_a_bad_pattern_is_named_with_its_line(home, add_pattern, line, cause):
    add_pattern(f"ok\n{line}")
    with pytest.raises(InvalidInputError, match=f"MEM_SECRET_PATTERNS: .*line 2: .*{cause}"):
        Memory().status()


def test_an_output_goes_when_only_its_command_shows_it_to_be_a_secret(memory, service, home):
    sent = [
        {"role": "tool_result", "command": "printenv MAIL_API_KEY", "text": SECRET, "exit_code": 0},
        {"role": "assistant", "text": f"It is {SECRET}."},
    ]
    with patch("hardwon.redaction.asked._asks_for", return_value=0):
        memory.ingest(sent[:1], run_id="run", ingest_id="first")
        memory.ingest(sent[1:], run_id="other")
    assert traces(service, home)

    assert memory.redact().secrets == 1

    memory.ingest(sent[:1], run_id="run", ingest_id="first")
    assert traces(service, home) == set()
    with service.database.read() as connection:
        assert len(connection.execute(sa.select(TABLES["records"])).all()) == 2


def test_a_pattern_that_is_nested_too_deeply_is_refused_with_its_line(add_pattern):
    add_pattern("(" * 3000)

    with pytest.raises(InvalidInputError, match="line 1"):
        Memory().status()
