import pytest

from tests.learn.learning import taught
from tests.transcripts import NO_MODULE, ran

FAILURES = {
    "an exit code": ran("make", "stopped early", 2),
    "a flag": ran("deploy", "stopped early", None, is_error=True),
    "a traceback without an exit code": ran("python a.py", NO_MODULE.format("x"), None),
    "a pipe that hides it": ran("npm ci 2>&1 | tail -3", "npm error code EUSAGE\nnpm error no lock file"),
    "a client that exits with 0": ran("redis-cli get k", "NOAUTH Authentication required."),
    "colours": ran("cargo build", "\x1b[1;31merror\x1b[0m: no such package `x`", None),
    "an API's refusal": ran('{"id": 1}', "Error: order 1 is already shipped", None, tool="cancel_order"),
    "a missing viewer": ran("rg todo", "bash: rg: command not found", 127),
}
NO_FAILURES = {
    "grep finds nothing": ran("grep -r todo src", "", 1),
    "a probe": ran("ls build", "ls: cannot access 'build': No such file or directory", 2),
    "a log that is printed": ran("cat app.log", "ERROR: disk is full", None),
    "a refusal": ran("rm -r x", "The user doesn't want to proceed with this tool use.", None, is_error=True),
    "an interruption": ran("npm start", "^C", 130),
    "a warning": ran("pip install a", "WARNING: pip is old\nSuccessfully installed a-1", None),
    "a count of no errors": ran("npm run lint", "Found 0 errors.", None),
}


@pytest.mark.parametrize("record", FAILURES.values(), ids=FAILURES)
def test_a_failure_is_seen(record):
    assert len(taught(record).sightings) == 1


@pytest.mark.parametrize("record", NO_FAILURES.values(), ids=NO_FAILURES)
def test_what_only_looks_like_a_failure_is_none(record):
    assert taught(record).sightings == ()
