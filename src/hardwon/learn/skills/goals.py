"""Read what a message asks for."""

import re
from dataclasses import dataclass
from functools import lru_cache

from hardwon.learn.recalled import without_recalled
from hardwon.learn.words import shorten
from hardwon.words import STOP_WORDS, split_words, stem, vocabulary

_GOAL_LENGTH = 160
_READ_AT_MOST = 2000
_SENTENCES_READ = 4

# Each intent, and the ways of asking for it. The first that matches counts.
_INTENTS = {
    "rollback": r"roll(?:ing)? ?back|roll .{1,40} back|(?:revert|undo) .{0,30}(?:deploy|release)\w*",
    "backup": r"back ?ups?|back .{1,40} up|dump|snapshot|(?:take|make|create|do|run) .{0,30}(?:backup|dump|snapshot)",
    "deploy": r"(?:re-?)?deploy|ship|roll ?out|roll .{1,40} out|promote|(?:get|put|push|take|release|bring) .{1,60}"
    r"(?: live| out|(?:to|on|into|in) (?:the )?(?:prod|production|staging|cluster))",
    "release": r"release|publish|(?:cut|make|create|do|tag) (?:\S{1,20} ){0,3}release(?! notes| branch)|cut v?\d\S*",
    "migrate": r"migrate|(?:run|apply) .{0,30}migrations?",
    "restart": r"restart|bounce|reload|reboot",
    "rotate": r"rotate|renew",
    "remove": r"delete|remove|drop|clean|purge|prune|tear down|uninstall|destroy|cancel",
    "create": r"create|add|provision|register|open|raise|book|(?:re-?)?generate|regen",
    "install": r"(?:re)?install|set ?up|bootstrap|configure",
    "build": r"(?:re)?build|compile",
    "update": r"update|upgrade|bump|change|modify|refresh|sync",
    "test": r"test|(?:re-?)?run .{0,30}(?:tests?|suite|specs?)",
    "validate": r"validate|verify|lint|type-?check",
    "solve": r"fix|resolve|address|debug|investigate|review|look|find|implement|improve|refactor|simplify",
}
_ASKS = {intent: re.compile(rf"(?:{pattern})\b(?![-'])", re.IGNORECASE) for intent, pattern in _INTENTS.items()}
OPERATIONS = ("deploy", "release", "backup", "rollback", "restart", "migrate")
"""These say what is to be done without an object."""
EMPTY_VERBS = vocabulary("run rerun make get put do take give perform")
_OTHER_VERBS = EMPTY_VERBS | vocabulary("""
    push pull commit merge rebase tag check format start stop send copy move rename
    upload download fetch extract convert grant revoke enable disable drain reindex flush clear reset restore scale
    import export load seed train apply mirror switch revert undo
""")
_NO_VERBS = vocabulary("after before since because about during without maybe again until try retry given only now")
_COURTESY = re.compile(
    r"(?:(?:hi|hello|hey|there|thanks|thank you|great|good|nice|perfect|cool|ok|okay|yes|yeah|no|now|next|then|also|and"
    r"|so|please|pls|kindly|just|finally|first|actually|let's|lets|time to|go ahead and|help me"
    r"|(?:can|could|would|will) (?:you|we)|(?:i|we)(?:'d| would)? (?:also )?(?:need|want|like|have)(?: you)? to"
    r"|i'm (?:looking|hoping) to|your (?:task|job) is to|task|todo)\b[\s,.!:;-]{0,4}){1,8}",
    re.IGNORECASE,
)
_HARNESS = re.compile(r"<([a-z]+[-_][a-z_-]{1,40})>.*?(?:</\1>|\Z)|^\[Request interrupted.*", re.DOTALL)
_TAGGED = re.compile(r"<\w{1,20}_(?:query|request|description|task)>([^<]*)")
_ORDERS = re.compile(r"(?i)([a-z]{2,20})(?<!ing)(?<![^p]ly)(?<![^s]s) (?:the|a|an|my|our|all|this|these|both) ")
_STATES = re.compile(r"(?i)(?!fix)\S+(?: \w{5,}| and \w+)? (?:is|are|was|we|you|fails|seems|works|fail\w*(?! \w{4}))\b")
"""Its first word is no verb after all: "lint fails", "release notes are missing"."""
_POINTS_ON = re.compile(r"(?i)^/\w|\bthe following\b|^(?:implement|execute|follow|continue) .{0,20}(?:plan|steps)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_ENCLOSED = re.compile(r"\n(?:```|#+ |> )|:\s*\n")
_CLAUSE_END = re.compile(r"[,;] | (?:and|then|&|\+) ")
_OBJECT_END = re.compile(r"(?i)[:(]| (?:to|in|on|for|from|with|of|into|onto|as|at|so|before|after|because|using|that) ")
_NAME = re.compile(r"[\w@{][\w@./:+{}-]*")
FILLER = STOP_WORDS | vocabulary("new fresh latest again now today some all both just up back out them")


@dataclass(frozen=True)
class Ask:
    """One clause of a request: "deploy the cart service to prod"."""

    text: str
    verb: str
    intent: str
    """Equal for "ship it" and "deploy it". Where none is known, it is the verb."""
    thing: tuple[str, ...]
    """The stems of the verb's object, of which the last says what it is: cart, servic."""
    topic: frozenset[str]


def goal_of(message: str) -> str:
    """The first sentence that asks for something, or else the first line. What the message encloses is not read."""
    text = without_recalled(message)[:_READ_AT_MOST].replace("\u2019", "'")
    text = _HARNESS.sub("", text).strip() or "".join(_TAGGED.findall(text)[:1]).strip()
    sentences = [one.strip(" #*>-\r") for one in _SENTENCE_END.split(_ENCLOSED.split(text)[0]) if one.strip()]
    asking = (bare for sentence in sentences[:_SENTENCES_READ] if is_request(bare := without_courtesy(sentence)))
    goal = shorten(next(asking, text.partition("\n")[0]), _GOAL_LENGTH).rstrip(".!?")
    return re.sub(r"(?i),? (?:please|for me)$", "", goal)


def without_courtesy(sentence: str) -> str:
    courtesy = _COURTESY.match(sentence)
    return sentence[courtesy.end() :] if courtesy else sentence


@lru_cache(maxsize=1024)
def intent_of(goal: str) -> str:
    return next((intent for intent, asks in _ASKS.items() if asks.match(goal)), "")


def is_request(goal: str) -> bool:
    first = goal.partition(" ")[0].lower().rstrip(",")
    is_order = _ORDERS.match(goal) is not None and first not in STOP_WORDS | _NO_VERBS
    return is_order or ((bool(intent_of(goal)) or first in _OTHER_VERBS) and not _STATES.match(goal))


def is_boilerplate(goal: str) -> bool:
    """A slash command, or words that only point to the text after them."""
    return _POINTS_ON.search(goal) is not None and intent_of(goal) not in OPERATIONS


@lru_cache(maxsize=1024)
def asks_in(goal: str) -> tuple[Ask, ...]:
    asks = []
    for clause in filter(is_request, map(without_courtesy, _CLAUSE_END.split(goal) * is_request(goal))):
        named = re.fullmatch(r"(?i)run (?:the )?(\w+)", clause)  # "run the build" is "build"
        bare = named[1] if named and intent_of(named[1]) else clause
        verb, _, rest = bare.partition(" ")
        thing = _stems(_OBJECT_END.split(f" {rest} ")[0])
        thing = thing[:-1] if thing[1:] and thing[-1] in topic_of("errors issues failures") else thing
        asks.append(Ask(clause, verb.lower(), intent_of(bare) or verb.lower(), thing, topic_of(rest)))
    return tuple(asks)


def words_of(goal: str) -> list[str]:
    """Its words as written, with names such as `billing-api` and slots whole."""
    return [word.rstrip(".:") for word in _NAME.findall(re.sub(r"'\w{1,2}\b", "", goal))]


@lru_cache(maxsize=1024)
def topic_of(text: str) -> frozenset[str]:
    return frozenset(_stems(text))


def _stems(text: str) -> tuple[str, ...]:
    """A slot stays one."""
    words = (part for word in words_of(text) for part in ([word] if word[0] == "{" else split_words(word)))
    telling = (word for word in words if not re.fullmatch(r"v?\d+|[a-z]", word))
    return tuple(stem(word) for word in telling if word not in FILLER and word.removesuffix("s") not in FILLER)
