"""What holds for any text."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hardwon.redaction import REDACTED, redact
from tests.redaction import printed, rows

PLACES = rows.PLACES_OF_ANY_PASSWORD + rows.PLACES_OF_A_GENERATED_SECRET + printed.PASSWORDS + printed.TOKENS
PIECES = [
    *(piece for place in PLACES for piece in place.split("◊")),
    *rows.TOKENS.values(),
    *(rows.WORD, rows.BEGIN, rows.END, rows.PEM_LINES, REDACTED, "\x1b[0m", "\ud83d"),
    *"\"'\\ \n=:@/$([{,;\x00İ",
]
near_secrets = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
harmless_lines = st.lists(st.sampled_from(rows.HARMLESS), max_size=4)


@settings(max_examples=400)
@given(near_secrets)
def test_redacting_twice_changes_nothing_more(text):
    once = redact(text)
    assert redact(once) == once


@given(st.text(st.characters(exclude_categories=())) | near_secrets)
def test_any_text_comes_back_as_it_was_or_with_a_mark(text):
    assert redact(text) == text or REDACTED in redact(text)


@given(harmless_lines, st.sampled_from(PLACES), harmless_lines)
def test_the_lines_around_a_secret_do_not_hide_it(before, place, after):
    assert rows.WORD not in redact("\n".join([*before, place.replace("◊", rows.LONG), *after]))


@given(harmless_lines)
def test_harmless_lines_stay_harmless_together(lines):
    assert redact("\n".join(lines)) == "\n".join(lines)
