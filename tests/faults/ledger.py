"""Clients that write without pause, and remember what was acknowledged."""

import itertools
import random
import threading
import time
from contextlib import suppress

import httpx2

from tests.transcripts import installing

MODULES = [f"plugin{number}" for number in range(5)]
PROJECTS = ["north", "south"]


class Ledger:
    def __init__(self, urls, writers):
        self.ingests = {}
        """The project and module of each."""
        self.outcomes = set()
        self.surprises = []
        """Replies that are neither a success nor a 503."""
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
        with httpx2.Client(timeout=60) as client:
            for number in itertools.count():
                id, project, module = f"{writer}-{number}", dice.choice(PROJECTS), dice.choice(MODULES)
                run = {"ingest_id": id, "project": project, "records": installing(module, f"pip install {module}")}
                if self._send(client, dice, "ingest", run):
                    self.ingests[id] = project, module
                if self._send(client, dice, "outcomes", {"outcome_id": id, "memory_id": "judged", "success": True}):
                    self.outcomes.add(id)
                if self._stopping.wait(0.25):
                    return

    def _send(self, client, dice, route, body):
        """Again and again, as a careful client would, so that writes that were stored but not answered are repeated."""
        while True:
            with suppress(httpx2.TransportError):
                reply = client.post(f"{dice.choice(self._urls)}/memory/{route}", json=body)
                self.outages += reply.status_code == 503
                if reply.status_code != 503:
                    if not reply.is_success:
                        self.surprises.append(reply.text)
                    return reply.is_success
            time.sleep(0.2)
