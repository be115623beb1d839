import pytest

from hardwon.learn import read_symptom
from tests.transcripts import NO_MODULE

SAME = [
    ("2026-03-02T09:00:01Z ERROR queue mail is full", "2026-11-30T23:10:59Z ERROR queue mail is full"),
    ("error: lock is held by pid 4411", "error: lock is held by pid 97"),
    ("fatal: bad object 3f2a9c1d77", "fatal: bad object 9be01aa4c2"),
    ("Error: dial tcp 10.0.3.7:5432: refused", "Error: dial tcp 10.9.1.22:5432: refused"),
    ('Error: pod "api-7d9f8b6c54-x2k9p" is evicted', 'Error: pod "api-5c8b7f9d66-q7w4z" is evicted'),
    ("error: cannot read /home/a/shop/app.toml", "error: cannot read /srv/ci/7/app.toml"),
    ("main.c:10:3: error: unknown type name 'u8'", "main.c:48:9: error: unknown type name 'u8'"),
    ("bash: line 1: jq: command not found", "zsh: command not found: jq"),
    ("Error: gave up after 30.2s on broker", "Error: gave up after 5s on broker"),
    (NO_MODULE.format("rich"), "No module named 'rich'"),
    (NO_MODULE.format("rich"), NO_MODULE.format("rich").replace("\n", "\r\n")),
]
DIFFERENT = [
    (NO_MODULE.format("rich"), NO_MODULE.format("typer")),
    ("Error: the server answered 401", "Error: the server answered 404"),
    ("OSError: [Errno 13] on socket", "OSError: [Errno 98] on socket"),
    ("error: cannot read /srv/app.toml", "error: cannot read /srv/db.toml"),
    ("Error: connect localhost:5432 refused", "Error: connect localhost:6379 refused"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_what_changes_between_runs_is_masked(one, other):
    assert read_symptom(one).signature == read_symptom(other).signature


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_what_changes_the_remedy_is_kept(one, other):
    assert read_symptom(one).signature != read_symptom(other).signature


@pytest.mark.parametrize("error", ["AssertionError", "exit status 1", "IndexError: list index out of range"])
def test_an_error_that_says_little_needs_its_command(error):
    signatures = {read_symptom(error, command).signature for command in ("./a.sh", "./a.sh -v", "./b.sh")}
    assert len(signatures) == 2


def test_the_cause_is_found_in_the_middle_of_a_long_output():
    chatter = "".join(f"compiling unit {number}\n" for number in range(5000))
    assert read_symptom(f"{chatter}error: linker `cc` not found\n{chatter}").error == "error: linker `cc` not found"
