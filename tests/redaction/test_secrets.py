"""The secret goes, and all that stands around it stays."""

import pytest

from hardwon.redaction import REDACTED, redact
from hardwon.redaction.issuers import PREFIXES
from tests.redaction import printed, rows
from tests.redaction.rows import BEGIN, END, LONG, PEM_LINES, WORD

KEYS = {
    "whole": (f"{BEGIN}\n{PEM_LINES}\n{END}\nok", f"{BEGIN}\n{REDACTED}\n{END}\nok"),
    "in JSON": (f"{BEGIN}\n{PEM_LINES}\n{END}".replace("\n", r"\n"), rf"{BEGIN}\n{REDACTED}\n{END}"),
    "head": (f"{BEGIN}\n{PEM_LINES}\nerror: cut off", f"{BEGIN}\n{REDACTED}\nerror: cut off"),
    "tail": (f"{PEM_LINES}\nAb==\n{END}", f"{REDACTED}\n{END}"),
}
ODD_PASSWORDS = [
    ("SECRET_KEY=◊", f"ab&cd={WORD};x|y"),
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


@pytest.mark.parametrize("place", printed.PASSWORDS)
def test_a_password_goes_in_every_form_that_programs_print(place):
    for password in ("Winter" + "2024!", "Tr0ub4" + "dor&3x", "Blue-" + "Falcon-4821", WORD):
        clean = redact(place.replace("◊", password))
        assert password[:5] not in clean
        assert password[-4:] not in clean


@pytest.mark.parametrize("place", printed.TOKENS)
def test_a_token_goes_in_every_form_that_programs_print(place):
    for token in (LONG, "3f2a9c1e7b4d" * 3, f"{WORD}_{WORD}-Qx"):
        assert token[:8] not in redact(place.replace("◊", token))


@pytest.mark.parametrize(
    "prefix", ["{n:6}\t", "{n}→", "+", "- ", "id_rsa:{n}:", "web-1  | 09:00:0{n} INFO ", '  "', "# "]
)
@pytest.mark.parametrize("part", [slice(None), slice(3), slice(1, None)], ids=["whole", "head", "tail"])
def test_a_private_key_goes_behind_any_prefix(prefix, part):
    lines = [BEGIN, *PEM_LINES.split(), "Xk9QbZ2mLp0=", END][part]
    clean = redact("\n".join(prefix.format(n=n) + line for n, line in enumerate(lines)))
    assert WORD not in clean
    assert "Xk9Q" not in clean


@pytest.mark.parametrize("prefix", " ".join(PREFIXES.values()).split())
def test_a_prefix_gives_a_generated_run_away_and_no_name(prefix):
    assert redact(f"401 for {prefix}{LONG}, try again") == f"401 for {REDACTED}, try again"
    assert redact(name := f"see {prefix}local-build-cache-2024") == name


def test_a_user_can_say_where_a_program_takes_its_password(added_facts):
    added_facts('[flags.secret]\n"frobctl connect" = "-p"')
    assert redact("frobctl connect -p swordfish") == f"frobctl connect -p {REDACTED}"
    assert redact("frobctl list -p shop") == "frobctl list -p shop"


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
