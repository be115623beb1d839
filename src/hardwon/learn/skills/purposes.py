"""Tell what a call is for, and how likely it is to be the point of its task."""

import re
from enum import Enum, auto

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.effects import FILE_TOOLS, effect_of_verbs, only_asks
from hardwon.learn.rules import Table
from hardwon.learn.skills.keys import INTERPRETERS, TEST_RUNNERS, key_of, script_of
from hardwon.learn.words import split_words, vocabulary

DECISIVE = 10
SUBSTANTIAL = 5


class Purpose(Enum):
    LOOK = auto()
    CHECK = auto()
    """It gives a verdict: a test, a dry run, a wait for health."""
    SETUP = auto()
    WORK = auto()


_VERDICTS = TEST_RUNNERS | vocabulary("""
    test tests runtests check verify validate lint wait smoke health healthcheck plan mypy pyright flake8 tsc eslint
    vet clippy isready configtest doctest typecheck
""")
_LOOKS = vocabulary("""
    ps images events contexts context version info top whoami think finish submit respond goto scroll open todo status
    get list ls show describe logs log diff search find view inspect history output can forward resources template
""")
_HARNESS_TOOLS = vocabulary("""
    task agent skill todoread update_plan exitplanmode enterplanmode askuserquestion bashoutput killshell write_stdin
""")
_SAVES = re.compile(r"\.(?:to_(?:parquet|sql|excel|feather|pickle)|savefig|upload\w{0,10}|put_object|push_to_hub)\(")
_RUNS_TESTS = re.compile(r"(?:^|[ /])(?:run[-_]?)?tests?(?:\.\w+|:\w+)?(?: |$)")
_DEEDS = vocabulary("""
    apply deploy dump dumpall mysqldump mongodump backup snapshot restore publish migrate release ship rollout rollback
    scale restart
""")
_DECISIVE = re.compile(
    r"apply|deploy|dump|backup|snapshot|restore|publish|migrate|rollback|playbook|twine upload|release create"
    r"|helm (?:upgrade|install)|(?:compose|pulumi) up|set image|(?:service update|update-service|update-function)"
)
_SETUP = re.compile(
    r"(?:cd|pushd|export|unset|source|\.|mkdir|venv|virtualenv|chmod|nvm)(?: |$)"
    r"|(?:pip|uv|poetry|conda|mamba|npm|pnpm|yarn|bundle|gem|composer|apt|apt-get|brew|apk|dnf|yum)"
    r" (?:install|uninstall|add|i|ci|sync|update|pip|create|activate|venv)\b"
    r"|git (?:clone|checkout|switch|fetch|pull|config|submodule)|helm (?:repo|dependency)|terraform (?:init|workspace)"
    r"|.*(?:login|use-context|set-context|kubeconfig|get-credentials)"
)
_IN_PASSING = re.compile(
    r"git (?:add|commit|tag|stash)|.*(?:notify|slack|annotate|label|message|comment|email|receipt)"
)
_ASKS_FOR_HELP = vocabulary("--help -h help --version -V version")
_REMOTE_LOOK = re.compile(r"(?:sudo )?(?:cat|ls|env|printenv|ps|df|du|tail|head|grep|curl|journalctl|uptime|free)\b")
_PROBES = re.compile(r"health|ready|/livez?\b|/ping\b|/status\b|/version\b")


PURPOSE = Table[Call, Purpose]("purpose", Purpose.WORK, "Anything else changes something.")


def purpose_of(call: Call) -> Purpose:
    return PURPOSE.judge(call).verdict


@PURPOSE.rule(Purpose.SETUP)
def edits(call: Call) -> bool:
    """An edit prepares for the step that uses the file."""
    return call.edit is not None


@PURPOSE.rule(Purpose.LOOK)
def shows(call: Call) -> bool:
    """It only prints."""
    return call.effect in (Effect.NONE, Effect.VIEW) or call.program == "pwd"


@PURPOSE.rule(Purpose.WORK)
def code_that_saves(call: Call) -> bool:
    """Code is work where it leaves something behind."""
    return _is_code(call) and (call.effect is Effect.CHANGE or _SAVES.search(call.body) is not None)


@PURPOSE.rule(Purpose.LOOK)
def other_code(call: Call) -> bool:
    """Other code finds something out."""
    return _is_code(call)


@PURPOSE.rule(Purpose.LOOK)
def idle_tool(call: Call) -> bool:
    """An API call that reads, or that runs the agent's own affairs, changes nothing of the user's."""
    is_idle = call.effect is Effect.QUERY or call.program in _LOOKS | _HARNESS_TOOLS | INTERPRETERS
    return call.form == "api" and is_idle


@PURPOSE.rule(Purpose.WORK)
def other_tool(call: Call) -> bool:
    """Any other API call does."""
    return call.form == "api"


@PURPOSE.rule(Purpose.LOOK)
def asks_for_help(call: Call) -> bool:
    """Help and versions are read."""
    return bool(_ASKS_FOR_HELP & {*call.args[-1:]})


@PURPOSE.rule(Purpose.LOOK)
def looks_remotely(call: Call) -> bool:
    """Looking is no more than that on another machine."""
    return _looks_remotely(call)


@PURPOSE.rule(Purpose.SETUP)
def prepares(call: Call) -> bool:
    """It installs, signs in or chooses where to work."""
    return _SETUP.match(key_of(call)) is not None and call.effect is not Effect.QUERY


@PURPOSE.rule(Purpose.CHECK)
def gives_a_verdict(call: Call) -> bool:
    """A test, a dry run or a wait for health tells whether all is well."""
    return _gives_a_verdict(call, key_of(call), split_words(key_of(call)))


@PURPOSE.rule(Purpose.LOOK)
def lists(call: Call) -> bool:
    """Its verb only reports, and the report is not kept."""
    is_saved = bool(call.writes) and not all(path.startswith("/tmp/") for path in call.writes)
    reports = _LOOKS.intersection(split_words(key_of(call))) and not is_saved and not script_of(call)
    return bool(reports) or only_asks(call.program, call.args)


@PURPOSE.rule(Purpose.LOOK)
def queries(call: Call) -> bool:
    """It changes nothing. An operand such as `search` can read as a verb, so the key has the last word."""
    words = split_words(key_of(call))
    is_deed = _DEEDS.intersection(words) or (call.program != "git" and effect_of_verbs(words) is Effect.CHANGE)
    return call.effect is Effect.QUERY and not is_deed


def _is_code(call: Call) -> bool:
    return call.form == "code" or (bool(call.body) and call.program in INTERPRETERS)


def _gives_a_verdict(call: Call, key: str, words: list[str]) -> bool:
    if call.program in ("curl", "http"):
        return call.effect is Effect.QUERY and _PROBES.search(call.text[:500]) is not None
    if call.program in ("nginx", "sshd", "gzip", "unzip") and "-t" in call.args:
        return True
    if {"--fix", "--write"}.intersection(call.args):
        return False
    is_rehearsal = any(arg.startswith(("--dry-run", "--check", "--syntax-check")) for arg in call.args)
    is_trial = bool(_VERDICTS.intersection(words)) or key.endswith(("rollout status", "is-active"))
    return (is_trial and not _DEEDS.intersection(words[-1:])) or (is_rehearsal and "|" not in call.text)


def _looks_remotely(call: Call) -> bool:
    if call.program == "ssh":
        return _REMOTE_LOOK.match(" ".join(call.operands[1:])) is not None and not call.writes
    inside = call.args[call.args.index("--") + 1 :] if "--" in call.args and "exec" in call.args else ()
    return _REMOTE_LOOK.match(" ".join(inside)) is not None and not call.writes


def runs_tests(key: str) -> bool:
    return key in TEST_RUNNERS or _RUNS_TESTS.search(key) is not None


def weight_of(call: Call, key: str, purpose: Purpose) -> int:
    """Of a task's steps, the heaviest is taken for its main one."""
    if purpose is not Purpose.WORK:
        return 0 if purpose is Purpose.SETUP else 1
    if call.program in FILE_TOOLS or _IN_PASSING.match(key.lower()):
        return 3
    if _DECISIVE.search(key.lower()) and not key.startswith("git "):
        return DECISIVE
    return 7 if script_of(call) else SUBSTANTIAL
