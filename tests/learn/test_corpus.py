"""Drills recorded from real tools. All are learned into one project, so that each is noise for the others."""

import json
import re
from pathlib import Path

import pytest

from hardwon import Memory

ROUNDS = sorted(Path(__file__).parents[1].glob("corpus/round-*.jsonl"))
KNOWN_MISSES = json.loads((ROUNDS[0].parent / "known-misses.json").read_text(encoding="utf-8"))


def whole(record):
    return record


def bare(record):
    """As a log that knows only roles and texts has it."""
    command = record.get("command")
    return {"role": record["role"], "text": f"{command}\n{record['text']}" if command else record["text"]}


def is_right(probe, answer):
    if probe["kind"] in ("unknown", "unfixed"):
        return not answer.matches
    if not answer.matches or (probe["kind"] == "same" and answer.matches[0].tier != 1):
        return False
    steps = "\n".join(answer.matches[0].steps)
    return all(re.search(wanted, steps) for wanted in probe["must"]) and not any(
        re.search(unwanted, steps) for unwanted in probe["must_not"]
    )


def missed(path, convert):
    drills = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    with Memory() as memory:
        memory.ingest_many({"ingest_id": one["id"], "records": [*map(convert, one["records"])]} for one in drills)
        return [
            f"{drill['id']} {probe['kind']}"
            for drill in drills
            for probe in drill["probes"]
            if not is_right(probe, memory.context(probe["error"], command=probe["command"]))
        ]


@pytest.mark.parametrize("convert", [whole, bare])
@pytest.mark.parametrize("path", ROUNDS, ids=lambda path: path.stem)
def test_only_the_known_probes_are_missed(path, convert):
    assert missed(path, convert) == KNOWN_MISSES.get(path.stem, {}).get(convert.__name__, [])
