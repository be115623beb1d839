"""The secret goes, and all that stands around it stays."""

import pytest

from hardwon.redaction import REDACTED, redact
from hardwon.redaction.rules import RULES
from tests.redaction import rows
from tests.redaction.rows import BEGIN, END, LONG, PEM_LINES, WORD

KEYS = {
    "whole": (f"{BEGIN}\n{PEM_LINES}\n{END}\nok", f"{BEGIN}\n{REDACTED}\n{END}\nok"),
    "in JSON": (f"{BEGIN}\n{PEM_LINES}\n{END}".replace("\n", r"\n"), rf"{BEGIN}\n{REDACTED}\n{END}"),
    "head": (f"{BEGIN}\n{PEM_LINES}\nerror: cut off", f"{BEGIN}\n{REDACTED}\nerror: cut off"),
    "tail": (f"{PEM_LINES}\nAb==\n{END}", f"{REDACTED}\n{END}"),
}
ODD_PASSWORDS = [
    ("postgres://app:◊@db/x", f"p@ss#{WORD}"),
    ("postgres://app:◊@db/x", f"ab/{WORD}"),
    ('password="◊"', "two plain words"),
    ("password='◊'", f"a;b&{WORD}"),
    ("PASSWORD=◊", f"ab({WORD}"),
    ("password=◊", f"pa$${WORD}"),
]


@pytest.mark.parametrize("prefix", rows.TOKENS)
def test_a_token_is_known_by_its_prefix(prefix):
    assert redact(f"401 for {rows.TOKENS[prefix]}, try again") == f"401 for {REDACTED}, try again"


@pytest.mark.parametrize("place", rows.PLACES_OF_ANY_PASSWORD)
def test_a_password_is_known_by_its_place(place):
    for password in ("hunter2", "swordfish", WORD):
        assert redact(place.replace("◊", password)) == place.replace("◊", REDACTED)


@pytest.mark.parametrize("place", rows.PLACES_OF_A_GENERATED_SECRET)
def test_where_words_stand_too_only_a_generated_value_goes(place):
    assert redact(place.replace("◊", LONG)) == place.replace("◊", REDACTED)
    assert redact(place.replace("◊", "name")) == place.replace("◊", "name")


@pytest.mark.parametrize(("place", "password"), ODD_PASSWORDS)
def test_a_password_with_punctuation_goes_whole(place, password):
    assert redact(place.replace("◊", password)) == place.replace("◊", REDACTED)


@pytest.mark.parametrize("form", KEYS)
def test_a_private_key_goes_even_when_only_a_part_is_shown(form):
    text, expected = KEYS[form]
    assert redact(text) == expected


@pytest.mark.parametrize(
    ("coloured", "expected"),
    [
        (f"\x1b[32m{rows.TOKENS['ghp_']}\x1b[0m", REDACTED),
        (f"\x1b[01;31m\x1b[KAPI_KEY\x1b[m\x1b[K={WORD}", f"API_KEY={REDACTED}"),
        (f'\x1b[34;1m"password"\x1b[0m: \x1b[0;32m"{WORD}"\x1b[0m', f'"password": "{REDACTED}"'),
    ],
    ids=["token", "grep", "jq"],
)
def test_colours_hide_no_secret(coloured, expected):
    assert redact(coloured) == expected


@pytest.mark.parametrize("text", rows.HARMLESS)
def test_what_only_looks_secret_survives(text):
    assert redact(text) == text


@pytest.mark.parametrize("place", rows.KNOWN_MISSES)
def test_the_documented_misses_are_still_missed(place):
    assert WORD in redact(place.replace("◊", WORD))


def test_every_rule_has_a_row():
    places = rows.PLACES_OF_ANY_PASSWORD + rows.PLACES_OF_A_GENERATED_SECRET
    texts = [
        *rows.TOKENS.values(),
        *(place.replace("◊", LONG) for place in places),
        *(place.replace("◊", password) for place, password in ODD_PASSWORDS),
        *(text for text, _ in KEYS.values()),
    ]
    assert [rule.name for rule in RULES if all(rule.apply(text) == text for text in texts)] == []
