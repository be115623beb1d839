import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.formats.commits import read_commit


def commit(message, author="Dev <dev@example.com>", parents=1, header=""):
    lines = ["tree 0", *["parent 1"] * parents, f"author {author} 1772442000 +0100", *filter(None, [header])]
    return read_commit(
        "\n".join(lines).encode() + b"\n\n" + (message if isinstance(message, bytes) else message.encode())
    )


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        ("Why.\n\nCo-authored-by: A <a@example.com>\nReview-Id: 12", "Why."),
        ("* One\n\nBuild-Id: 1\n\n* Two\nSigned-off-by: A", "* One\n\n* Two"),
        ("Fixes #12\nChange-Id: I12", "Fixes #12"),
        ("Trade-off: it is slower.", "Trade-off: it is slower."),
        ("Note: it is slow.", "Note: it is slow."),
        ("The header was\nContent-Type: text/plain", "The header was\nContent-Type: text/plain"),
        ("Use react@18.2.0 from git@example.com:a/b", "Use react@18.2.0 from git@example.com:a/b"),
        ("Thanks to A <a@example.com>.", "Thanks to A."),
        ("Ask:a@example.com", "Ask:"),
    ],
)
def test_trailers_and_addresses_go_and_prose_stays(body, kept):
    assert commit(f"Subject\n\n{body}").body == kept


@pytest.mark.parametrize(
    ("author", "is_bot"),
    [
        ("renovate[bot] <1@example.com>", True),
        ("GitHub Actions <actions@example.com>", True),
        ("Release Bot <release@example.com>", True),
        ("semantic-release-bot <release@example.com>", True),
        ("Talbot <talbot@example.com>", False),
        ("copilot-swe-agent[bot] <1@example.com>", False),
    ],
)
def test_a_bot_is_known_by_its_name_and_a_coding_agent_is_none(author, is_bot):
    assert commit("Subject", author).is_by_bot is is_bot


@pytest.mark.parametrize(
    ("message", "subject", "request_number"),
    [
        ("Merge branch 'a'\n\n# Conflicts:\n#\ta.py", "", None),
        ("Merge origin/main into a\n\nConflicts:\n\ta.py\n", "", None),
        ("Merge branch 'a' into 'main'\n\nAdd tax\n\nSee merge request shop/web!9", "Add tax", "!9"),
        ("Merge pull request #4 from shop/hot-fix\n\nHot fix", "", "#4"),
        ("Add tax (#3)", "Add tax", "#3"),
    ],
)
def test_a_merge_has_only_the_words_that_a_person_wrote(message, subject, request_number):
    read = commit(message, parents=2)
    assert (read.subject, read.body, read.pull_request) == (subject, "", request_number)


@pytest.mark.parametrize(
    ("message", "header"),
    [
        (b"\xef\xbb\xbfCaf\xc3\xa9\r\n\r\nWhy\r\n", ""),
        (b"\nCaf\xe9\nWhy", "encoding ISO-8859-1"),
        ("Café\n\nWhy", "encoding hex"),
    ],
)
def test_a_message_reads_the_same_however_it_was_saved(message, header):
    read = commit(message, header=header)
    assert (read.subject, read.body) == ("Café", "Why")


@given(st.lists(st.binary() | st.sampled_from([b"\n", b"\n\n", b"author a 99999999999999 +0", b"encoding utf-16"])))
def test_any_bytes_give_a_commit_that_can_be_stored(pieces):
    read = read_commit(b"".join(pieces))
    assert "\n" not in read.subject
    assert b"\0" not in (read.subject + read.body).encode()
