"""Switch each of the learner's rules for fixes off in turn, and count the runs whose fixes or answers then change.

    mem ingest LOG… --dry-run --json | jq -c '.[] | select(.records)' > runs.jsonl
    python benchmarks/rules.py runs.jsonl

The files hold ingest bodies, one a line. `mem` prints them as one array, after any skills that it found.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from hardwon.formats.files import open_text
from hardwon.learn.advice.fit import fit
from hardwon.learn.cases import errors_in
from hardwon.learn.commands import tools
from hardwon.learn.rules import TABLES, Rule
from hardwon.learn.steps import read_steps
from hardwon.model.evidence import Ingest, Record

ENOUGH = 5
"""Changes after which a rule has earned its place."""
READ_STEPS = ("result", "words", "effect")
RIVALS = 10


@contextmanager
def noting(fired: set[str]) -> Iterator[None]:
    ruling = Rule.ruling

    def note(rule: Rule, case: object) -> Rule | None:
        found = ruling(rule, case)
        fired.update([rule.name] if found else [])
        return found

    Rule.ruling = note
    yield
    Rule.ruling = ruling


def jobs_of(runs: list[list[Record]]) -> Iterator[tuple[Callable[[], object], Callable[[], object]]]:
    """Each run, and then each error with the fixes that may suit it: from the start, and from its steps on."""
    fixes, errors = defaultdict(dict), {}
    for records in runs:
        steps = read_steps(records)
        errors = errors_in(steps)
        yield partial(read_afresh, records), partial(errors_in, steps)
        errors |= {(seen.symptom.signature, seen.symptom.command): seen.symptom for seen in errors.sightings}
        for one in errors.occurrences:
            fixes[one.symptom.shape][one.symptom.signature, one.remedy] = one
    for asked in errors.values():
        for one in list(fixes[asked.shape].values())[-RIVALS:]:
            yield (partial(advice, asked, one),) * 2


def read_afresh(records: list[Record]) -> object:
    tools._remembered.cache_clear()  # a command that was read before would meet none of the rules for its effect
    return errors_in(read_steps(records))


def advice(asked, one) -> object:
    return fit(asked, one.symptom, one.actions, None).fit


def ablate(jobs: Iterator[tuple[Callable[[], object], Callable[[], object]]]) -> None:
    places = defaultdict(list)
    for whole, from_steps in jobs:
        with noting(fired := set()):
            result = whole()
        for name in fired:
            places[name].append((whole if name.startswith(READ_STEPS) else from_steps, result))
    for table in TABLES.values():
        rules = table.rules
        for rule in rules:
            table.rules, changed = [other for other in rules if other is not rule], 0
            for job, result in places[rule.name]:
                if (changed := changed + (outcome(job) != result)) == ENOUGH:
                    break
            table.rules = rules
            tools._remembered.cache_clear()
            print(f"{rule.name:50} applies in {len(places[rule.name]):5}  changes {changed}{'+' * (changed == ENOUGH)}")


def outcome(job: Callable[[], object]) -> object:
    try:
        return job()
    except (AssertionError, LookupError) as error:  # a later rule counts on this one
        return error


def runs_in(path: Path) -> Iterator[list[Record]]:
    with open_text(path, str(path)) as lines:
        yield from (Ingest.model_validate_json(line).records for line in lines if line.strip())


if __name__ == "__main__":
    ablate(jobs_of([run for name in sys.argv[1:] for run in runs_in(Path(name))]))
