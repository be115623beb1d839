import logging

import pytest

from hardwon.model.access import NewKey
from hardwon.model.problems import InvalidInputError
from tests.store.traces import traces_of
from tests.transcripts import failed, ran, said

DATABASE = "postgres://app:{}@db/x"
GIT_HASH = "9fceb02d0ae598e95dc970b74767f19372d61af8"
# Put together here, so that no scanner takes this file for a leak.
PRIVATE_KEY = "-----BEGIN {0}-----\nhunter2AAAAB3NzaC1yc2EAAAADAQABAAABgQC7\n-----END {0}-----".format("PRIVATE KEY")


def test_a_secret_in_any_field_is_in_no_table_file_or_log(memory, service, caplog):
    caplog.set_level(logging.DEBUG, "hardwon")
    own_key = service.keys.create(NewKey(name="ci"))
    secrets = [DATABASE.format("hunter2"), "Authorization: Bearer hunter2Zq8xK3vN5mW7pL9r", PRIVATE_KEY, own_key]

    for secret in secrets:
        memory.ingest([said(secret), failed(secret, secret, tool=secret, cwd=secret)], source=secret)
        fix = memory.add_fix(f"error: cannot use {secret}", [f"echo {secret}"], tool=secret, command=secret)
        memory.edit(fix.id, steps=[f"printf {secret}"])
        memory.outcome(fix.id, True, note=secret)

    assert memory.status().records == 8
    for word in ("hunter2", own_key[4:].lower()):
        assert traces_of(word) == []
        assert word not in caplog.text.lower()


def test_a_secret_that_an_output_repeats_from_its_command_is_not_stored_and_the_error_still_matches(memory):
    def attempt(password):
        return f"frobctl up --password {password}", f"error: the server turned down {password} today"

    command, error = attempt("harbour1987")
    memory.ingest([failed(command, error), ran("frobctl trust"), ran(command, "up")])

    assert traces_of("harbour1987") == []
    command, error = attempt("lantern2031")
    assert [match.tier for match in memory.context(error, command=command).matches] == [1]


def test_a_secret_is_refused_as_a_name_and_not_repeated(memory):
    for field in ("project", "ingest_id", "run_id"):
        with pytest.raises(InvalidInputError, match=field) as refusal:
            memory.ingest([said("hi")], **{field: DATABASE.format("hunter2")})
        assert "hunter2" not in str(refusal.value)


def test_a_git_hash_survives(memory):
    memory.ingest([ran("git log -1", f"commit {GIT_HASH}")], ingest_id=GIT_HASH)

    assert [(r.content, r.ingest_id) for r in memory.query(GIT_HASH).results] == [(f"commit {GIT_HASH}", GIT_HASH)]


def test_an_error_that_holds_a_secret_still_matches_at_tier_1(memory):
    error = f'psql: error: database "x" does not exist at {DATABASE}'
    check = "psql -f report.sql"
    memory.ingest([failed(check, error.format("hunter2")), ran("createdb x"), ran(check, "1 row")])

    for password in ("hunter2", "rotated99"):
        [match] = memory.context(error.format(password), tool="psql").matches
        assert (match.tier, match.steps) == (1, ["createdb x"])
