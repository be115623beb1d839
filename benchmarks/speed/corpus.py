"""Any amount of chat, made from LoCoMo's turns, and any number of fixed errors. It is the same each time."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TURNS_A_RUN = 20
_ERRORS = [
    ("python app.py", "ModuleNotFoundError: No module named '{}'", "pip install {}"),
    ("make build", "cc: fatal error: {}.h: No such file or directory", "apt-get install -y lib{}-dev"),
    ("./deploy.sh", 'Error from server (NotFound): namespaces "{}" not found', "kubectl create namespace {}"),
    ("npm start", "Error: Cannot find module '{}'", "npm install {}"),
    ("psql -f seed.sql", 'ERROR:  role "{}" does not exist', "createuser {}"),
]


class Corpus:
    def __init__(self, locomo: Path) -> None:
        conversations = json.loads(locomo.read_bytes())
        sessions = [part for one in conversations for part in one["conversation"].values() if isinstance(part, list)]
        self._turns = [f"{turn['speaker']}: {turn['text']}".split() for session in sessions for turn in session]
        self.questions = [asked["question"] for one in conversations for asked in one["qa"]][::3]

    def turns(self, start: int, stop: int) -> list[str]:
        """Each is the first half of one real turn and the second of another, so that none repeats."""
        spliced = []
        for number in range(start, stop):
            first, second = random.Random(number).sample(self._turns, 2)
            spliced.append(" ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :]))
        return spliced

    def chats(self, start: int, stop: int) -> Iterator[dict[str, Any]]:
        for first in range(start, stop, TURNS_A_RUN):
            turns = self.turns(first, min(first + TURNS_A_RUN, stop))
            yield {"records": [{"role": "user", "text": turn} for turn in turns]}


def failure(number: int) -> tuple[str, str, str]:
    """A command, its error and the remedy."""
    name = "".join(random.Random(number).choices("bcdfghjklmnprstvz", k=4)) + "lib" + "aeiou"[number % 5]
    command, error, remedy = _ERRORS[number % len(_ERRORS)]
    return command, error.format(name), remedy.format(name)


def fixing(number: int) -> dict[str, Any]:
    command, error, remedy = failure(number)
    steps = [(command, error, 1), (remedy, "done", 0), (command, "ok", 0)]
    return {"records": [{"role": "tool_result", "command": c, "text": t, "exit_code": code} for c, t, code in steps]}


def error_questions(known: int) -> list[dict[str, str]]:
    """In turn: a known error, one with another name, and one like none that is known."""
    asked = []
    for number in range(100):
        for command, error, _ in (failure(number * 37 % known), failure(known + 1_000_000 + number)):
            asked.append({"command": command, "error": error})
        asked.append({"command": "tar -xf a.tgz", "error": f"tar: member{number}: Cannot open: File exists"})
    return asked
