"""Fit the weights of the likely files on one repository's logs, and measure them and the files that change together.

    python benchmarks/likely_files.py LOGS REPOSITORY

LOGS is a folder of agents' logs from that repository. Each conversation is asked about when it starts. This is played
three times: with a memory of the earlier conversations, of the earlier commits, and of both. One fit serves all three.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from hardwon.formats.agents.runs import Skipped
from hardwon.formats.files import open_text
from hardwon.formats.json_values import json_values
from hardwon.formats.recognition import read_log, recognise
from hardwon.importing.commits import import_commits
from hardwon.model import operations as op
from hardwon.model.access import DEFAULT_PROJECT, DEFAULT_TENANT, Caller, Scope
from hardwon.model.commits import Commit, CommitReceipt
from hardwon.model.evidence import Record
from hardwon.model.work import Account
from hardwon.recall.file_signs import Signs, signs_of
from hardwon.recall.likely_files import CALIBRATION, WEIGHTS, best_chances, worth_naming
from hardwon.recall.sources import Sought
from hardwon.service import Service
from hardwon.service.asking.finder import Finder, ends_of
from hardwon.service.places.nearby import nearby
from hardwon.service.places.use_cases import companions_of
from hardwon.service.work.filing import Filing
from hardwon.service.work.kind import WorkKind
from hardwon.settings import Settings
from hardwon.store import runs
from hardwon.work.accounts import accounts_in
from hardwon.work.requests import is_plan, request_in

SCOPE = Scope(DEFAULT_TENANT, (DEFAULT_PROJECT,))
PENALTY = 0.3
ROUNDS = 12


class Conversation(NamedTuple):
    prompt: Record
    accounts: dict[str, Account]

    @property
    def timestamp(self) -> datetime:
        return max(told.timestamp for told in self.accounts.values())


class Trial(NamedTuple):
    signs: dict[str, Signs]
    edited: set[str]
    known: set[str]
    """Those of the edited files that earlier tasks had met."""


def conversations_in(folder: Path) -> Iterator[Conversation]:
    for log in sorted(folder.rglob("*.jsonl")):
        with open_text(log, str(log)) as text:
            for run in read_log(*recognise(json_values(text), None), Skipped()):
                prompt = next((record for record in run.records if record.role == "user"), None)
                if prompt and not run.is_subagents and (accounts := accounts_in(run.run_id, run.records)):
                    yield Conversation(prompt, accounts)


class History:
    """Takes a store's place, to collect the commits that an import sends."""

    def __init__(self, repository: Path) -> None:
        self.commits: list[Commit] = []
        import_commits(self, repository, project=DEFAULT_PROJECT)

    def new_commits(self, hashes: list[str], project: str) -> list[str]:
        return hashes

    def put_commits(self, commits: list[Commit], project: str) -> CommitReceipt:
        self.commits += commits
        return CommitReceipt(project=project, added=len(commits), rewritten=0, erased=0)


def play(
    service: Service, asked: Sequence[Conversation], known: Sequence[Conversation | Commit]
) -> tuple[list[Trial], list[bool]]:
    """The first prompts, and for each companion that was volunteered whether it was then edited."""
    starts = {one.prompt.timestamp: one for one in asked}  # a fork has the same first prompt
    moments = [*((at, False, one) for at, one in starts.items()), *((one.timestamp, True, one) for one in known)]
    trials, companions, met = [], [], set()
    for _, has_ended, one in sorted(moments, key=lambda moment: moment[:2]):
        if isinstance(one, Commit):
            service.call(op.PUT_COMMITS, Caller(), op.PUT_COMMITS.sent(commits=[one]))
            service.vectors.catch_up()
            met.update(one.files)
        elif has_ended:
            store(service, one.accounts)
            met.update(path for told in one.accounts.values() for path in (*told.files, *told.files_read))
        else:
            edited = list(dict.fromkeys(path for told in one.accounts.values() for path in told.files))
            companions += [path in edited for path in volunteered(service, edited)]
            if not is_plan(one.prompt.text) and not met.isdisjoint(edited):
                trials.append(Trial(signs_for(service, ends_of(one.prompt.text)), set(edited), met & set(edited)))
    return trials, companions


def store(service: Service, accounts: dict[str, Account]) -> None:
    """Without their records, which would take most of the time."""
    with service.database.write(DEFAULT_TENANT) as connection:
        filing = Filing(connection, DEFAULT_TENANT, DEFAULT_PROJECT)
        filing.replace_run(runs.find_or_add(connection, DEFAULT_TENANT, DEFAULT_PROJECT, None).pk, accounts)
        for pk in filing.changed:
            WorkKind(service.database.index).settle(connection, pk)
    service.vectors.embed(list(filing.changed))


def signs_for(service: Service, task: str) -> dict[str, Signs]:
    request = request_in(task)
    hits = next(Finder(service.database, service.embedder).batches(SCOPE, ("work",), Sought(request, request)), [])
    with service.database.read() as connection:
        return signs_of(task, nearby(connection, SCOPE, hits))


def volunteered(service: Service, edited: Sequence[str]) -> set[str]:
    with service.database.read() as connection:
        return {
            one.path
            for place, path in enumerate(edited)
            for one in companions_of(connection, SCOPE, path).files
            if one.is_likely and one.path not in edited[:place]
        }


def fit(trials: Sequence[Trial]) -> tuple[list[float], list[float]]:
    """The weights by a softmax over each prompt's candidates, and then the chances of the best five."""
    cases = [(np.array([*one.signs.values()]), np.array([path in one.edited for path in one.signs])) for one in trials]
    weights = newton([(signs, edited / edited.sum()) for signs, edited in cases if edited.any()])
    guesses = []
    for signs, edited in cases:
        scores = signs @ weights
        shares = scores - np.logaddexp.reduce(scores)
        for best in np.argsort(-scores)[:5]:  # each against a rival whose score is 0: a logistic regression
            both = np.array([[scores[best], shares[best], 1], [0, 0, 0]])
            guesses.append((both, np.array([edited[best], not edited[best]], float)))
    return weights.round(2).tolist(), newton(guesses).round(2).tolist()


def newton(cases: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    weights = np.zeros(cases[0][0].shape[1])
    for _ in range(ROUNDS):
        slope, curve = -PENALTY * weights, PENALTY * np.eye(len(weights))
        for signs, wanted in cases:
            chances = np.exp((scores := signs @ weights) - np.logaddexp.reduce(scores))
            mean = chances @ signs
            slope += wanted @ signs - mean
            curve += (signs.T * chances) @ signs - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights += step / max(1, abs(step).max())
    return weights


def report(label: str, trials: Sequence[Trial], weights: Sequence[float], calibration: Sequence[float]) -> None:
    guessed = [(one, best_chances(one.signs, weights, calibration)) for one in trials]
    recall = fmean(len(one.known.intersection(best)) / len(one.known) for one, best in guessed)
    right = [not one.edited.isdisjoint(named) for one, best in guessed if (named := worth_naming(best, one.signs))]
    print(f"{label}: {len(trials)} prompts, recall {recall:.3f}, named in {len(right)}, rightly in {sum(right)}")


def main(logs: Sequence[Conversation], commits: Sequence[Commit]) -> None:
    played = {}
    for memory, known in {"logs": logs, "commits": commits, "both": [*logs, *commits]}.items():
        with tempfile.TemporaryDirectory() as home, closing(Service(Settings.read(home=Path(home)))) as service:
            played[memory], followed = play(service, logs, known)
        report(f"From {memory}, with the product's weights", played[memory], WEIGHTS, CALIBRATION)
        print(f"  companions: {len(followed)} volunteered, {sum(followed)} then edited")
    early = fit([one for trials in played.values() for one in trials[: len(trials) // 2]])
    for memory, trials in played.items():
        report(f"From {memory}, the later half with weights from the earlier", trials[len(trials) // 2 :], *early)
    print("Weights and calibration, fitted on all:", *fit([one for trials in played.values() for one in trials]))


if __name__ == "__main__":
    main(list(conversations_in(Path(sys.argv[1]))), History(Path(sys.argv[2])).commits)
