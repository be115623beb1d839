"""A fix for a tool that is no shell is told with the asker's values, or not at all."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.learn import read_symptom
from hardwon.learn.advice.fit import fit
from tests.learn.examples import record
from tests.learn.learning import taught


def answers(example):
    """In the notation of docs/reference/rules.md, for a run that is an agent's log."""
    run, _, question = example.partition(" ? ")
    asked = record(question)
    symptom = read_symptom(asked["text"], asked.get("command"), asked.get("tool"))
    found = taught(*map(record, run.split(" → "))).occurrences
    fits = (fit(symptom, one.symptom, one.actions, None).fit for one in found if not one.doubt)
    return [step for fitting in fits if fitting for step in fitting.steps]


TOLD = {
    "a rejected word": (
        'ship {"order": "A-101", "unit": "kilo"} ✗ Error: unknown unit kilo → ship {"order": "A-101", "unit": "kg"}'
        ' ? ship {"order": "B-202", "unit": "kilo"} ✗ Error: unknown unit kilo',
        ['ship {"order": "B-202", "unit": "kg"}'],
    ),
    "without the call": (
        'ship {"order": "A-101", "unit": "kilo"} ✗ Error: unknown unit kilo → ship {"order": "A-101", "unit": "kg"}'
        " ? user: Error: unknown unit kilo",
        ['ship {"order": "<order>", "unit": "kg"}'],
    ),
    "only the change that the error speaks of": (
        'ship {"boxes": 2, "unit": "kilo"} ✗ Error: unknown unit kilo → ship {"boxes": 3, "unit": "kg"}'
        ' ? ship {"boxes": 2, "unit": "kilo"} ✗ Error: unknown unit kilo',
        ['ship {"boxes": 2, "unit": "kg"}'],
    ),
    "a nested argument": (
        'ship {"to": {"city": "Oslo", "land": "norway"}} ✗ Error: invalid land norway'
        ' → ship {"to": {"city": "Oslo", "land": "NO"}}'
        ' ? ship {"to": {"city": "Bergen", "land": "norway"}} ✗ Error: invalid land norway',
        ['ship {"to": {"city": "Bergen", "land": "NO"}}'],
    ),
    "a prefix": (
        'get_order {"order_id": "W4711"} ✗ Error: order not found → get_order {"order_id": "#W4711"} ✓ {}'
        ' ? get_order {"order_id": "W9000"} ✗ Error: order not found',
        ['get_order {"order_id": "#W9000"}'],
    ),
    "a type": (
        'pay {"amount": "40"} ✗ Error: amount must be an integer → pay {"amount": 40}'
        ' ? pay {"amount": "75"} ✗ Error: amount must be an integer',
        ['pay {"amount": 75}'],
    ),
    "a date's notation": (
        'book {"day": "05/20/2024"} ✗ Error: invalid day 05/20/2024 → book {"day": "2024-05-20"}'
        ' ? book {"day": "06/01/2024"} ✗ Error: invalid day 06/01/2024',
        ['book {"day": "<06/01/2024 as YYYY-MM-DD>"}'],
    ),
    "another name": (
        'cancel {"id": 4711} ✗ Error: order_id is required → cancel {"order_id": 4711}'
        ' ? cancel {"id": 9000} ✗ Error: order_id is required',
        ['cancel {"order_id": 9000}'],
    ),
    "an amount that the error gives": (
        'pay {"amount": 900} ✗ Error: the total is 1200, but paid 900 → pay {"amount": 1200}'
        ' ? pay {"amount": 250} ✗ Error: the total is 310, but paid 250',
        ['pay {"amount": 310}'],
    ),
    "a lookup": (
        'pay {"order": 7, "card_id": "c_12"} ✗ Error: card not found → get_user {"user": "ada_71"} ✓ ["c_34"]'
        ' → pay {"order": 7, "card_id": "c_34"} ? pay {"order": 8, "card_id": "c_99"} ✗ Error: card not found',
        [
            'get_user {"user": "<user>"}',
            'pay {"order": 8, "card_id": "<the right card_id from the result of get_user>"}',
        ],
    ),
    "a call that had to come first": (
        'edit_order {"id": "A-101"} ✗ Error: order is locked → unlock_order {"order": "A-101", "mode": "soft"} ✓ ok'
        ' → edit_order {"id": "A-101"} ? edit_order {"id": "B-202"} ✗ Error: order is locked',
        ['unlock_order {"order": "B-202", "mode": "soft"}'],
    ),
    "a first call with what the person said": (
        'refund {"id": 7} ✗ Error: identity not verified → user: Rossi → verify_identity {"surname": "Rossi"} ✓ Hi'
        ' → refund {"id": 7} ? refund {"id": 8} ✗ Error: identity not verified',
        ['verify_identity {"surname": "<surname>"}'],
    ),
}


@pytest.mark.parametrize(("example", "steps"), TOLD.values(), ids=TOLD)
def test_the_change_is_made_to_the_askers_call(example, steps):
    assert answers(example) == steps


SILENT = {
    "an id": 'pay {"card": "c_12"} ✗ Error: card not found → pay {"card": "c_34"}',
    "an amount": 'refund {"amount": 90} ✗ Error: invalid amount 90 → refund {"amount": 40}',
    "fewer items": 'book {"legs": ["H003", "H290"]} ✗ Error: no seats on H290 → book {"legs": ["H003"]}',
    "a choice": 'book {"cabin": "top"} ✗ Error: unknown cabin top → user: Economy. → book {"cabin": "economy"}',
    "a wish": 'user: Economy. → book {} ✗ Error: cabin is required, as in economy → book {"cabin": "economy"}',
    "the next order": 'cancel {"id": "A1"} ✗ Error: A1 has shipped → list_orders {} ✓ A1 B2 → cancel {"id": "B2"}',
}


@pytest.mark.parametrize("run", SILENT.values(), ids=SILENT)
def test_what_one_request_chose_is_not_told_even_for_the_same_call(run):
    failure = next(step for step in run.split(" → ") if "✗" in step)
    assert answers(f"{run} ? {failure}") == []


def test_a_word_is_no_fix_for_another_word():
    run = 'ship {"unit": "kilo"} ✗ Error: unknown unit kilo; use kg or lb → ship {"unit": "kg"}'
    assert answers(f'{run} ? ship {{"unit": "pound"}} ✗ Error: unknown unit pound; use kg or lb') == []


def test_a_call_that_destroys_is_not_aimed_at_what_only_the_error_names():
    run = 'add {"id": 7} ✗ Error: job j41 clashes → delete_job {"job": "j41"} → add {"id": 7}'
    assert answers(f'{run} ? add {{"id": 8}} ✗ Error: job j52 clashes') == []


def test_runs_with_other_requests_make_one_fix():
    def run(order):
        edit = f'edit_order {{"id": "{order}"}}'
        steps = f"{edit} ✗ Error: order {order} is locked", f'unlock_order {{"id": "{order}"}}', edit
        [found] = taught(*map(record, steps)).occurrences
        return found.remedy, found.pattern

    assert run("A-101") == run("B-202")


_NAMES = st.sampled_from(["id", "unit", "to"])
_VALUES = st.recursive(
    st.sampled_from([None, True, 1, 1.5, "1", "kg", "KG", "", "2024-05-20"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_NAMES, inner, max_size=2),
    max_leaves=4,
)
_ARGUMENTS = st.dictionaries(_NAMES, _VALUES, max_size=3)


@given(_ARGUMENTS, _ARGUMENTS, _ARGUMENTS, _ARGUMENTS, _NAMES)
def test_whatever_the_arguments_another_runs_id_is_never_told(failed, first, retry, asked, name):
    def call(tool, arguments):
        return f"{tool} {json.dumps(arguments)}"

    own, error = {name: "acct_90210"}, "✗ Error: invalid id, unit or to; unlock it"
    run = f"{call('ship', failed)} {error}", call("unlock", first | own), call("ship", retry | own)
    assert "90210" not in str(answers(f"{' → '.join(run)} ? {call('ship', asked)} {error}"))
