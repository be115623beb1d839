"""What `scripts/freeze` runs."""

import json
import os
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import urlencode

from hardwon import Memory
from hardwon.cli import app
from hardwon.http import create_app
from hardwon.model.access import NewKey
from hardwon.service import Service
from hardwon.settings import Settings
from tests.furnished import furnish, keep_a_fix
from tests.promises import surfaces
from tests.promises.answers import KEY, asking
from tests.promises.releases import FOLDER
from tests.transcripts import NO_MODULE, NO_UPSTREAM, failed, ran, said

EXAMPLE = FOLDER.parents[1] / "examples" / "publish-a-branch.jsonl"
LISTS = ["fixes", "errors", "skills", "docs", "prompts", "candidates?state=promoted", "next-position?run_id=growing"]


def freeze(folder: Path) -> None:
    """Fill the store that the environment names, and write it into `folder` beside the surfaces."""
    folder.mkdir(exist_ok=True)
    _fill()
    with closing(Service(Settings.read())) as service:
        with patch("secrets.choice", return_value=KEY[-1]):
            service.keys.create(NewKey(name="ci", projects=["shop"]))
        with asking(service) as ask:
            answers = _answers(ask)
        files = {
            "answers.json": [json.dumps(answers, indent=1, ensure_ascii=False)],
            "export.jsonl": list(service.transfer.export()),
            "store.sql": list(_dump(Settings.read().home / "hardwon.db")),
            "openapi.json": [json.dumps(create_app(service).openapi(), indent=1, sort_keys=True)],
            "python.txt": surfaces.of_package(),
            "cli.txt": surfaces.of_commands(app),
        }
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _fill():
    with Memory(tenant="other", project="shop") as other:
        other.ingest([said("Another tenant's zebra")])
    with Memory(project="shop") as memory:
        furnish(memory)
        memory.ingest(map(json.loads, EXAMPLE.read_text().splitlines()), ingest_id="example")
        memory.revise_procedure("feeding", "Feed the zebra", steps=["Fetch hay", "Fill the trough"])
        memory.outcome("feeding", True, outcome_id="fed")
        memory.remember("Migrations run last", "Apply the schema after the deploy.", verified=True, id="outdated")
        memory.remember("Migrations run first", "Apply the schema first.", verified=True, supersedes="outdated")
        memory.remember("The rates feed is slow at midnight", "Wait five minutes before a retry.", kind="pattern")
        keep_a_fix(memory)
    with Memory(project="shop", learn_in_background=False) as memory:
        denied = failed("./release.sh", "bash: ./release.sh: Permission denied")
        memory.ingest([denied, ran("chmod +x release.sh"), ran("./release.sh", "ok")], ingest_id="queued", wait=False)


def _answers(ask):
    """What is stored is kept whole. Of recall only what is found, since scores and wording may improve."""
    found = [
        one
        for status in ("active", "proposed", "retired")
        for one in ask(f"/memory/query?limit=100&status={status}")["results"]
    ]
    procedures = [f"/api/v1/procedures/{one['id']}" for one in found if one["entity_type"] == "procedure"]
    urls = [
        *(f"/memory/{name}" for name in LISTS),
        *(f"/memory/ingest/{id}" for id in ("first", "example", "queued")),
        *(f"/memory/items/{one['id']}" for one in found if one["ingest_id"] != "queued"),
        *(f"{url}/executions" for url in procedures),
    ]
    answers = {url: ask(url) for url in urls}
    assert not [url for url, reply in answers.items() if "detail" in reply], "a refusal is no promise"

    def keep(route, question, part, *fields):
        url = f"/memory/{route}?{urlencode(question)}"
        answers[url] = {part: [{name: one[name] for name in fields} for one in ask(url)[part]]}
        assert answers[url][part], f"{url} finds nothing"

    for error, command in (
        (NO_MODULE.format("yaml"), "python app.py"),
        (NO_UPSTREAM.format("checkout"), "git push"),
        ("error: the zebra is loose", ""),
    ):
        keep("context", {"error": error, "command": command, "limit": 1}, "matches", "id", "tier", "steps")
    for word, entity_type in (("数据库", "record"), ("stripes", "doc"), ("saddle", "message"), ("trough", "procedure")):
        keep("query", {"query": word, "entity_type": entity_type, "limit": 1}, "results", "id")
    keep("brief", {"task": "Feed the zebra"}, "procedures", "id")
    status = ask("/memory/status")
    return answers | {"/memory/status": {name: status[name] for name in status if name not in ("version", "model")}}


def _dump(path):
    """As SQL that a person can diff. `iterdump` would write the word index as blobs, and differs by Python version."""
    with closing(sqlite3.connect(path)) as store:
        yield "PRAGMA journal_mode = WAL;\nBEGIN;"
        kinds = {name: kind for _, name, kind, *_ in store.execute("PRAGMA main.table_list")}
        declared = store.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY type DESC, name")
        tables = []
        for name, sql in declared.fetchall():
            if kinds.get(name) != "shadow" and name != "sqlite_sequence":
                yield " ".join(sql.split()) + ";"
                tables += [name] if name in kinds else []
        # The counters go first: SQLite would add its own beside them.
        for table in ["sqlite_sequence", *tables]:
            columns = [f'"{name}"' for _, name, *_ in store.execute(f'PRAGMA table_info("{table}")')]
            columns = ["rowid", *columns] if kinds[table] == "virtual" else columns
            named = f"({', '.join(columns)}) " if kinds[table] == "virtual" else ""
            for row in store.execute(f'SELECT {", ".join(f"quote({one})" for one in columns)} FROM "{table}"'):
                yield f'INSERT INTO "{table}" {named}VALUES ({", ".join(row)});'
        yield "COMMIT;"


if __name__ == "__main__":
    for setting in [name for name in os.environ if name.startswith(("MEM_", "MEMORY_"))]:
        del os.environ[setting]
    with TemporaryDirectory() as home:
        os.environ.update(MEM_HOME=home, MEM_EMBEDDING_MODEL="none")
        freeze(FOLDER / version("hardwon"))
