import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.formats.chat.html import plain_text
from hardwon.formats.chat.mail import read_mail


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<style>p {}</style><p>a\n b</p><p>run <code>make  x</code></p>", "a b\nrun `make x`"),
        ("<pre><code>if a:\n    b</code></pre>", "```\nif a:\n    b\n```"),
        ("<ol><li><p>one</p></li><li>two</li></ol><ul><li>dot</ul>", "1. one\n2. two\n- dot"),
        ("<blockquote>old</blockquote>new &amp; 1 < 2", "> old\nnew & 1 < 2"),
        (
            '<a href="https://example.com/x">docs</a> <a href="https://example.com">example.com</a>',
            "docs (https://example.com/x) example.com",
        ),
        ("<!--[if mso]><b>hidden</b><![endif]-->shown<![bogus]>", "shown"),
    ],
)
def test_html_keeps_its_code_lists_and_quotations(html, text):
    assert plain_text(html) == text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (b"In-Reply-To: <a>\n\nyes\n\nOn Monday, the lead wrote:\n> well?", "yes"),
        (b"In-Reply-To: <a>\n\nyes\n\nFrom: Lead\nSent: Monday\n\nwell?", "yes"),
        (b"In-Reply-To: <a>\nContent-Type: text/html\n\n<p>yes</p><blockquote>well?</blockquote>", "yes"),
        (b"Content-Type: text/plain; charset=latin-1\n\ncaf\xe9", "café"),
        (b"Subject: caf\xc3\xa9\nContent-Type: text/plain; charset=made-up\n\nx", "café\n\nx"),
        (b"Content-Type: text/plain; format=flowed\r\n\r\npip install \r\nyaml\r\n-- \r\nsigned", "pip install yaml"),
    ],
)
def test_a_mail_gives_its_own_words(raw, text):
    assert read_mail(raw).text == text


def test_a_thread_is_named_by_its_first_reference():
    headers = [b"References: <a> <b>\n", b"In-Reply-To: <b>\n", b"Message-ID: <c>\n"]
    assert [read_mail(b"".join(headers[start:])).thread_id for start in range(3)] == ["a", "b", "c"]


@given(
    st.lists(st.tuples(st.sampled_from([b"From", b"Date", b"Subject", b"Content-Type"]), st.binary(max_size=12))),
    st.lists(st.sampled_from([b"<a ", b"</pre>", b"<li>", b"<![", b"<!--", b"&#", b">", b"\xff"])),
)
def test_no_mail_is_refused(headers, body):
    head = b"".join(b"%s: %s\n" % header for header in headers)
    assert read_mail(head + b"Content-Type: text/html\n\n" + b"".join(body)).id
