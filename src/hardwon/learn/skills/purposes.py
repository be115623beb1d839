"""Tell what a call is for."""

import re
from enum import Enum, auto

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.effects import effect_of_verbs
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.rules import Table
from hardwon.learn.skills.goals import intent_of
from hardwon.learn.skills.keys import key_of, script_of
from hardwon.learn.skills.slot_names import stated_kinds
from hardwon.programs import known
from hardwon.words import split_words

_AGENTS_OWN = re.compile(
    r"task\w*|todo\w*|agent|skill|\w*_?plan(?:mode)?|ask_?user\w*|bashoutput|killshell|write_stdin|lsp|toolsearch"
    r"|finish|submit|respond|open|goto|scroll\w*|python|"
)
_SAVES = re.compile(r"\.(?:to_(?:parquet|sql|excel|feather|pickle)|savefig|upload\w{0,10}|put_object|push_to_hub)\(")
_PROBES = re.compile(r"health|ready|/livez?\b|/ping\b|/status\b|/version\b")


class Purpose(Enum):
    LOOK = auto()
    CHECK = auto()
    SETUP = auto()
    WORK = auto()


PURPOSE = Table[Call, Purpose]("purpose", Purpose.WORK, "Anything else changes something.")


def purpose_of(call: Call) -> Purpose:
    return PURPOSE.judge(call).verdict


def as_meant(call: Call, goal: str) -> Call:
    """In `./render.sh search`, for "Deploy the search service", `search` is a name and no verb of the script's."""
    if not script_of(call) or intent_of(goal) == "check" or stated_kinds(goal).keys().isdisjoint(call.args):
        return call
    words = ("name_1" if word in stated_kinds(goal) else word for word in call.text.split(" "))
    return read_written_call(" ".join(words)) or call


@PURPOSE.rule(Purpose.LOOK, fires='TaskUpdate {"id": 1}', spares='create_task {"name": "Pay"}')
def minds_its_own_affairs(call: Call) -> bool:
    """An agent's plans and lists are nothing of the user's."""
    return call.form == "api" and _AGENTS_OWN.fullmatch(call.program) is not None


@PURPOSE.rule(Purpose.LOOK, fires="cat app.yaml", spares="cat a.sql > all.sql")
def shows(call: Call) -> bool:
    """It only prints."""
    return call.effect in (Effect.NONE, Effect.VIEW)


@PURPOSE.rule(Purpose.SETUP, fires="npm install", spares="git config user.name")
def prepares(call: Call) -> bool:
    """It edits a file, installs, signs in or chooses where to work."""
    sets_up = call.form == "shell" and (call.does("sets_up") or call.does("installs"))
    return call.edit is not None or (sets_up and call.effect is not Effect.QUERY)


@PURPOSE.rule(Purpose.CHECK, fires="terraform plan", spares="eslint --fix .")
def gives_a_verdict(call: Call) -> bool:
    """A test, a dry run or a probe of health tells whether all is well."""
    is_probe = call.effect is Effect.QUERY and "://" in call.text and _PROBES.search(call.text[:500]) is not None
    is_trial = call.does("tests") or call.does("checks") or (call.does("rehearses") and "--help" not in call.args)
    return call.form == "shell" and (is_probe or (is_trial and not call.does("formats")))


@PURPOSE.rule(Purpose.LOOK, fires="docker ps", spares="helm upgrade search ./chart")
def reports(call: Call) -> bool:
    """It changes nothing. An operand such as `search` can read as a verb, so the key has the last word."""
    if call.writes or _SAVES.search(call.body):
        return False
    if call.command.only_asks or call.form != "shell" or call.body:
        return call.effect is Effect.QUERY or call.command.only_asks
    if call.does("deploys") or call.does("dumps") or call.does("sends") or call.does("formats"):
        return False
    if call.command.scripts or call.does("changes"):  # a step that is lost costs more than a look that is kept
        return not known().words("shows_content").isdisjoint(split_words(" ".join(call.command.scripts)))
    by_key = Effect.UNKNOWN if script_of(call) else effect_of_verbs(split_words(key_of(call)))
    return by_key is Effect.QUERY or (call.effect is Effect.QUERY and (by_key is not Effect.CHANGE or is_forge(call)))


def is_forge(call: Call) -> bool:
    """It keeps the code's history, or hosts it."""
    return call.does("is_version_control") or call.does("is_forge")
