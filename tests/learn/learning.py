"""Run the learner and the tiers without a store."""

from datetime import UTC, datetime

from hardwon.learn import read_run, read_symptom
from hardwon.learn.advice.fit import fit
from hardwon.model.evidence import Record

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def taught(*records):
    return read_run([Record(**record, timestamp=NOW) for record in records])


def remedies(*records):
    return [[action.text for action in found.actions] for found in taught(*records).occurrences]


def fitted(records, command, error):
    """How the run's last fix suits this error."""
    learned = taught(*records).occurrences[-1]
    return fit(read_symptom(error, command), learned.symptom, learned.actions, None).fit


def advice(records, command, error):
    """Its tier and steps, or None."""
    fitting = fitted(records, command, error)
    return fitting and (fitting.tier, *fitting.steps)
