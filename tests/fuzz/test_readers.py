"""Every reader takes damaged input, or refuses it with a message.

The long form: HARDWON_FUZZ_ROUNDS=3000 scripts/test tests/fuzz. HARDWON_FUZZ_SEED is the first seed.
"""

import io
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import hardwon.programs
from hardwon.cli.uploads import Uploader
from hardwon.connectors.archive import digest_export
from hardwon.connectors.workspace import Workspace
from hardwon.formats.advice_block import BEGIN, END
from hardwon.formats.chat.html import plain_text
from hardwon.formats.chat.json_arrays import array_items
from hardwon.formats.chat.mail import read_mail
from hardwon.formats.commits import read_commit
from hardwon.formats.skills.skill_md import read_skill_md
from hardwon.formats.skills.yaml_form import read_yaml_skills
from hardwon.guards.corrections import correction_of
from hardwon.guards.paths import covers
from hardwon.guards.patterns import fault_in
from hardwon.guards.stops import Terms, passed_in, stop_of
from hardwon.importing import ImportOptions
from hardwon.importing.marked_files import MarkedFile
from hardwon.lessons.answers import claims_in
from hardwon.lessons.instructions import rules_in
from hardwon.programs.facts import Facts
from hardwon.programs.launchers import carried, script_of, unwrap
from hardwon.redaction import PatternsError, redact, redact_step
from hardwon.reference import sections_of
from hardwon.temporal import read_routes
from tests.formats import agent_logs
from tests.fuzz.mutations import crashes, damaged_json, damaged_text
from tests.logs import ClaudeLog
from tests.traces import spans
from tests.transcripts import installing

TESTS = Path(__file__).parent.parent
STEPS = agent_logs.FAILED, agent_logs.FIXED
CALL = {"id": "c", "type": "function", "function": {"name": "bash", "arguments": '{"command": "make"}'}}
ATIF_STEP = {
    "source": "agent",
    "message": "Building",
    "timestamp": "2026-03-02T09:00:00Z",
    "tool_calls": [{"tool_call_id": "c", "function_name": "bash", "arguments": {"command": "make"}}],
    "observation": {"results": [{"source_call_id": "c", "content": "error: no rule"}]},
}
USE = {"type": "tool_use", "id": "c", "name": "bash", "input": {"command": "make"}}
PART = {"tool_name": "pay", "tool_call_id": "c", "timestamp": "2026-03-02T09:00:00Z"}
OPENINFERENCE = {"openinference.span.kind": "TOOL", "tool.name": "pay", "input.value": "{}", "output.value": "ok"}
FILES = {
    **{write.__name__: write(*STEPS) for write in (*agent_logs.WITH_RESULTS, agent_logs.cursor)},
    "claude-code": ClaudeLog().failing().fixing().use("Read", {"file_path": "/gone/shop/a.py"}, "1\tx = 1").rows,
    "openai": [{"role": "assistant", "tool_calls": [CALL]}, {"role": "tool", "tool_call_id": "c", "content": "ok"}],
    "anthropic": [
        {"role": "assistant", "content": [{"type": "text", "text": "Building"}, USE]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": "no", "is_error": True}]},
    ],
    "langchain": [
        {"type": "ai", "data": {"content": "", "tool_calls": [{"id": "c", "name": "pay", "args": {"order": 7}}]}},
        {"type": "constructor", "id": ["ToolMessage"], "kwargs": {"content": "no", "tool_call_id": "c"}},
    ],
    "pydantic-ai": [
        {"kind": "response", "parts": [PART | {"part_kind": "tool-call", "args": '{"order": 7}'}]},
        {"kind": "request", "parts": [PART | {"part_kind": "retry-prompt", "content": [{"loc": ["a"], "msg": "b"}]}]},
    ],
    "otlp": [spans.export([*spans.correcting(), spans.span(4, OPENINFERENCE)])],
    "atif": [{"schema_version": "ATIF-v1.2", "session_id": "s", "agent": {"name": "a"}, "steps": [ATIF_STEP]}],
    "records": [{"project": "shop", "records": installing()}],
    "temporal": [{"events": json.loads((TESTS / "temporal" / "learning-history.json").read_text())["events"][:12]}],
}
LINE = """cd "my app" && sudo -u ci env A=$(date) npx jest --watch 2>&1 | tail -n 3; sh -c 'git push' <<E\nx\nE\n"""
MARKDOWN = (
    f"# Rules\n\n- Never run `npm`; see @docs/a.md.\n\n```sh\nmake\n```\n\n{BEGIN}\nOurs\n{END}\n\nA\n=\n| a |\n| - |\n"
)
MAIL = (
    "From: =?utf-8?q?D=C3=A9v?= <a@example.com>\nDate: Mon, 02 Mar 2026 09:00:00 +0100\nSubject: Re: x\n"
    'Message-ID: <b@example.com>\nReferences: <a@example.com>\nContent-Type: multipart/mixed; boundary="b"\n\n--b\n'
    "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>Hi=20there</p>\n--b--\n"
)
COMMIT = f"tree {'a' * 40}\nparent {'b' * 40}\nauthor A <a@b> 1772442000 +0100\ncommitter A <a@b> 1772442000 +0100\n"


def guard_line(text):
    stop_of(Terms(never="git push --force", instead="git push"), text)
    stop_of(Terms(before="npx jest", require="make lint && make build"), text)
    passed_in("npx jest", text)
    correction_of("npx jest", text)


def guard_pattern(text):
    if not fault_in(text):
        stop_of(Terms(never=text), LINE)


def program_words(text):
    command = unwrap(text.split(" "))
    carried(command), script_of(command)


TEXTS = {
    "guarded line": (guard_line, LINE),
    "guard's pattern": (guard_pattern, "git -C * push --force 'origin' ma*"),
    "guard's glob": (lambda text: covers(text, "src/app/aaaaaaaaaaaa/models.py"), "src/**/{models,views}*.[pj]?"),
    "program's words": (program_words, "sudo -u ci env A=1 docker compose exec -T web uv run --with x sh -c pytest"),
    "skill.md": (
        read_skill_md,
        "---\nname: a\ndescription: B\nmetadata:\n  c: d\n---\n## Steps\n1. Run `make`\n2. Test\n",
    ),
    "skills' yaml": (read_yaml_skills, "name: a\ndescription: B\nwhen_to_use: 2026-03-02\nsteps:\n  - make\n  - 12\n"),
    "doc": (lambda text: [sections_of(name, text) for name in ("a.md", "a.rst")], f"---\ntitle: A\n---\n{MARKDOWN}"),
    "mail": (lambda text: read_mail(text.encode()), MAIL),
    "html": (plain_text, '<p>A &amp; <at id="0">B</at><br><a href="https://a.example">c</a></p><pre>d</pre><!-- e -->'),
    "json array": (lambda text: list(array_items(io.StringIO(text))), '[{"a": [1, "b"]}, {"c": null}]'),
    "commit": (
        lambda text: read_commit(text.encode()),
        f"{COMMIT}encoding latin1\n\nFix a (#12)\n\nSigned-off-by: A\n",
    ),
    "command's secrets": (lambda text: redact_step(text, text), f"{LINE}curl -u ci:Harbour1987 -H 'X-Key: a' b\n"),
    "model's answer": (claims_in, '{"lessons": [{"lesson": "Use uv", "said": [{"turn": 1, "quote": "uv"}]}]}'),
}
SETTINGS = {
    "hardwon.toml": (
        lambda _: Workspace.find().connectors(),
        '[profiles.a]\naliases = { A = ["B"] }\n[profiles.a.connectors.slack]\nurl = "https://a.example:1/b"\n',
    ),
    "routes.yaml": (read_routes, "routes:\n- &a {name: a, task: t, command: [x, 1], cwd: b}\n- {<<: *a, name: b}\n"),
}
COLUMNS = [("session", name) for name in ("id", "parent_id", "directory", "time_created")]
COLUMNS += [(table, name) for table in ("message", "part") for name in ("session_id", "data")]
ORPHAN = {"table": "deliveries", "row": {"ingest_pk": 10**9, "record_pk": 10**9}}


def test_a_crash_is_found_with_its_seed():
    assert re.match(r"seed \d+: .*ValueError", crashes(lambda dice: int(damaged_text(dice, "12"))))


@pytest.mark.parametrize("name", TEXTS)
def test_texts(name):
    read, text = TEXTS[name]
    read(text)
    assert not (found := crashes(lambda dice: read(damaged_text(dice, text)))), found


@pytest.mark.filterwarnings("ignore:Bool value:FutureWarning")  # protobuf still takes it as a number
@pytest.mark.parametrize("name", FILES)
def test_files_of_runs(name, memory, tmp_path):
    file, rows = tmp_path / "run.jsonl", FILES[name] if isinstance(FILES[name], list) else [FILES[name]]

    def read(text):
        file.write_text(text)
        with Uploader(ImportOptions("shop"), {}, False).checked(memory, file) as upload:
            return [*upload.batches(), *upload.histories]

    def attempt(dice):
        damaged = damaged_json(dice, rows)
        text = "".join(json.dumps(row) + "\n" for row in (damaged if isinstance(damaged, list) else [damaged]))
        read(damaged_text(dice, text) if dice.random() < 0.1 else text)

    assert read("".join(json.dumps(row) + "\n" for row in rows))
    assert not (found := crashes(attempt)), found


def test_opencodes_database(memory, tmp_path):
    def attempt(dice):
        file = agent_logs.save_database(tmp_path / "opencode.db", FILES["opencode"])
        with closing(sqlite3.connect(file)) as database, database:
            table, column = dice.choice(COLUMNS)
            value = dice.choice([None, "-1", b"\xff", "", damaged_text(dice, '{"type": "text", "text": "a"}')])
            database.execute(f"UPDATE {table} SET {column} = ?", [value])
        with Uploader(ImportOptions("shop"), {}, False).checked(memory, file) as upload:
            list(upload.batches())

    assert not (found := crashes(attempt)), found


def test_exports_of_a_store(service):
    lines = [json.loads(line) for line in (TESTS / "promises" / "0.1.0" / "export.jsonl").read_text().splitlines()]
    firsts = {line["table"]: line for line in reversed(lines[1:-1])}
    rows = [line for line in lines[1:-1] if line is firsts[line["table"]]]

    def attempt(dice):
        harmed = dice.choice(rows)
        some = [damaged_json(dice, row) if row is harmed else row for row in rows[: rows.index(harmed) + 1]]
        # The last row refers to nothing, so each import is undone and the next finds the store empty.
        service.transfer.load(("line", line) for line in [lines[0], *some, ORPHAN, {"rows": len(some) + 1}])

    assert not (found := crashes(attempt)), found


@pytest.mark.parametrize("name", SETTINGS)
def test_files_of_settings(name, tmp_path, monkeypatch):
    read, text = SETTINGS[name]
    monkeypatch.setenv("AIW_WORKSPACE", str(tmp_path))

    def attempt(dice):
        (file := tmp_path / name).write_text(damaged_text(dice, text))
        read(file)

    (tmp_path / name).write_text(text)
    assert read(tmp_path / name)
    assert not (found := crashes(attempt)), found


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
def test_own_patterns(tmp_path, monkeypatch):
    def attempt(dice):
        (file := tmp_path / f"{dice.random()}.txt").write_text(damaged_text(dice, "# Ours\ndoor (pin )?(\\d{6})\n"))
        monkeypatch.setenv("MEM_SECRET_PATTERNS", str(file))
        redact("the door 123456")

    assert not (found := crashes(attempt, refusals=PatternsError)), found


def test_instruction_files(tmp_path):
    def attempt(dice):
        (file := tmp_path / "AGENTS.md").write_text(damaged_text(dice, MARKDOWN))
        rules_in(MarkedFile.read(file, file.name).own_text())

    assert not (found := crashes(attempt)), found


def test_facts_about_programs(tmp_path):
    shipped = sorted(Path(hardwon.programs.__file__).parent.rglob("*.toml"))

    def attempt(dice):
        (file := tmp_path / "mine.toml").write_text(damaged_text(dice, dice.choice(shipped).read_text()))
        Facts().add_file(file)

    assert not (found := crashes(attempt, refusals=ValueError)), found


def test_slack_exports(tmp_path, monkeypatch):
    monkeypatch.setenv("AIW_WORKSPACE", str(tmp_path))
    said = {"user": "U1", "thread_ts": "1772442000.000100", "files": [{"name": "a"}], "attachments": [{"text": "b"}]}
    texts = ["fatal: bad object HEAD", "<@U1> try `git fetch` in <#C1>", "That worked"]
    export = {
        "users.json": [{"id": "U1", "name": "dev", "profile": {"display_name": "Dev"}}],
        "channels.json": [{"id": "C1", "name": "dev"}],
        "dms.json": [{"id": "D1", "members": ["U1"]}],
        "dev/2026-03-02.json": [said | {"ts": f"177244200{n}.000100", "text": text} for n, text in enumerate(texts)],
    }
    (tmp_path / "export" / "dev").mkdir(parents=True)

    def attempt(dice):
        harmed = dice.choice([*export, "dev/2026-03-02.json"])
        for name, value in export.items():
            (tmp_path / "export" / name).write_text(json.dumps(damaged_json(dice, value) if name == harmed else value))
        digest_export(Workspace.find(), tmp_path / "export")

    assert not (found := crashes(attempt)), found
