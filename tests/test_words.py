"""The tokeniser."""

import pytest

from hardwon.words import indexed_text, indexed_words, spaced, split_words, stem, whole_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\x1b[31mECONNRESET\x1b[0m in load_user", ["ECONNRESET", "in", "load", "user"]),
        ("redis连接失败", ["redis", "连接", "接失", "失败"]),
        ("कनेक्शन विफल", ["कनेक्शन", "विफल"]),
    ],
)
def test_a_text_is_split_into_words_whatever_its_script(text, words):
    assert whole_words(text) == words


def test_a_name_is_split_into_its_parts():
    assert split_words("parseHTTPBody_v2") == ["parse", "http", "body", "v2"]
    assert spaced("KubePodNotReady: URLs over IPv6") == "Kube Pod Not Ready: URLs over IPv6"


def test_a_text_is_indexed_as_released_stores_hold_it():
    text = "\x1b[1mload_userProfile\x1b[0m🫠café 数据库"
    assert indexed_text(text) == " load_userProfile  café  数据 据库 库 "
    assert indexed_words(text) == ["load", "userProfile", "café", "数据", "据库", "库"]


@pytest.mark.parametrize(
    "forms", ["migrations migrating migrate", "retry retries retried", "fail failed failure failures"]
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize(("one", "other"), [("news", "new"), ("status", "state"), ("feature", "feat")])
def test_words_that_only_begin_alike_have_two_stems(one, other):
    assert stem(one) != stem(other)
