"""Every rule says why, and does what its two examples say."""

import sys
from functools import cache

import pytest

from hardwon.learn.rules import TABLES, Rule, Table
from tests.learn.examples import play

RULES = {rule.name: (table, rule) for table in TABLES.values() for rule in table.rules if table.name != "lesson"}
"""Those that read runs. The rules for lessons read sentences, and are tested with them."""


def rulings(example, table, monkeypatch):
    """The names of the rules that gave the table's verdicts, or None if it was never asked."""
    asked, names = [], set()
    ruling = Rule.ruling

    def noting(rule, case):
        found = ruling(rule, case)
        asked.append(rule in table.rules)
        names.update([found.name] if found else [])
        return found

    monkeypatch.setattr(Rule, "ruling", noting)
    forget_what_was_read()
    play(example)
    return names if any(asked) else None


def forget_what_was_read():
    if not _CACHES:
        modules = [module for name, module in sys.modules.items() if name.startswith("hardwon.learn")]
        _CACHES.extend({one for module in modules for one in vars(module).values() if isinstance(one, _CACHE)})
    for cached in _CACHES:
        cached.cache_clear()


_CACHE = type(cache(len))
_CACHES = []


@pytest.mark.parametrize("name", RULES)
def test_a_rule_gives_the_verdict_on_its_example(name, monkeypatch):
    table, rule = RULES[name]
    assert rule.why.endswith((".", '."'))
    assert rule.fires
    assert name in (rulings(rule.fires, table, monkeypatch) or ())


@pytest.mark.parametrize("name", RULES)
def test_a_rule_spares_its_counterexample(name, monkeypatch):
    table, rule = RULES[name]
    assert rule.spares
    names = rulings(rule.spares, table, monkeypatch)
    assert names is not None, "the example never reaches this table"
    assert name not in names


def test_the_first_rule_that_applies_gives_the_verdict_and_its_name(monkeypatch):
    monkeypatch.setattr("hardwon.learn.rules.TABLES", {})
    sizes = Table("size", "small", "Nothing else applies.")

    @sizes.rule("huge")
    def over_a_hundred(number):
        return number > 100

    @sizes.decides()
    def over_ten(number):
        return f"{number // 10} tens" if number > 10 else None

    verdicts = [(ruling.name, ruling.verdict) for ruling in map(sizes.judge, (200, 20, 2))]
    assert verdicts == [("size.over_a_hundred", "huge"), ("size.over_ten", "2 tens"), ("size.otherwise", "small")]
