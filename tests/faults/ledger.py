"""Clients that write without pause, and remember what was acknowledged."""

import itertools
import json
import random
import re
import threading
import time
from contextlib import suppress
from functools import partial

import httpx2

from tests.traces.spans import correcting, export
from tests.transcripts import installing, said

MODULES = [f"plugin{number}" for number in range(5)]
PROJECTS = ["north", "south"]
LESSON = "The invoices here are kept in cents, not in euros"


def read_lessons(request):
    """As a model would: it cites each turn that holds the lesson."""
    turns = re.findall(rf'^{{"turn": (\d+),.*{LESSON}', request["messages"][-1]["content"], re.MULTILINE)
    citations = [{"turn": int(turn), "quote": LESSON} for turn in turns]
    return json.dumps({"lessons": [{"lesson": LESSON, "said": citations}] if turns else []})


class Ledger:
    def __init__(self, urls, writers):
        self.ingests = {}
        """The project and module of each."""
        self.outcomes = set()
        self.sayings = {}
        """The project of each run in which a person said the lesson."""
        self.guards = set()
        self.traces = set()
        self.surprises = []
        """Replies that are neither a success nor a 503, and commands that a guard let through."""
        self.outages = 0
        self._urls = urls
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._write, args=[n], daemon=True) for n in range(writers)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        """Each writer first settles the write that it has in hand."""
        self._stopping.set()
        for thread in self._threads:
            thread.join(60)

    def _write(self, writer):
        dice = random.Random(writer)
        with httpx2.Client(timeout=150) as client:
            send = partial(self._send, client, dice)
            for number in itertools.count():
                id, project, module = f"{writer}-{number}", dice.choice(PROJECTS), dice.choice(MODULES)
                run = {"ingest_id": id, "project": project, "records": installing(module, f"pip install {module}")}
                if send("memory/ingest", run):
                    self.ingests[id] = project, module
                if send("memory/outcomes", {"outcome_id": id, "memory_id": "judged", "success": True}):
                    self.outcomes.add(id)
                others = [self._say, self._guard, self._trace]
                others[(writer + number) % len(others)](send, id, project)
                if self._stopping.wait(dice.uniform(0, 2)):
                    return

    def _say(self, send, id, project):
        records = [said(f"Look at order {id} again. {LESSON}.", "user"), said("Done.")]
        if send("memory/ingest", {"ingest_id": f"said-{id}", "project": project, "records": records}):
            self.sayings[f"said-{id}"] = project

    def _guard(self, send, id, _):
        """Whichever server is asked next must enforce it."""
        note = {"id": f"guard-{id}", "kind": "correction", "title": f"Keep {id}", "content": f"Stack {id} is in use."}
        command, project = f"stackctl drop s{id}", f"guarded-{id.partition('-')[0]}"
        if send("memory/notes", note | {"project": project, "verified": True, "guard": {"never": command}}):
            self.guards.add(note["id"])
            check = send("memory/check", {"project": project, "command": command})
            if check and check.json()["decision"] != "deny":
                self.surprises.append(f"{command} was allowed")

    def _trace(self, send, id, _):
        """Its end comes first, in an export of its own."""
        *opening, end = correcting(traceId=id.encode().hex().zfill(32))
        if all(send("v1/traces", export(spans, {"service.name": "traced"})) for spans in ([end], opening)):
            self.traces.add(id)

    def _send(self, client, dice, route, body):
        """Again and again, as a careful client would, so that writes that were stored but not answered are repeated."""
        while True:
            with suppress(httpx2.TransportError):
                reply = client.post(f"{dice.choice(self._urls)}/{route}", json=body)
                self.outages += reply.status_code == 503
                if reply.status_code != 503:
                    if not reply.is_success:
                        self.surprises.append(reply.text)
                    return reply if reply.is_success else None
            time.sleep(0.2)
