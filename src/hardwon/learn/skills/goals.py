"""Read what a message asks for."""

import re
from functools import lru_cache

from hardwon.learn.recalled import without_recalled
from hardwon.learn.words import STOP_WORDS, shorten, split_words, vocabulary

_GOAL_LENGTH = 160
_READ_AT_MOST = 2000
_SENTENCES_READ = 4

# Each intent, and the ways of asking for it. The first that matches counts.
_INTENTS = {
    "rollback": r"roll(?:ing)? ?back|roll .{1,40} back|revert|undo",
    "backup": r"back ?ups?|back .{1,40} up|dump|snapshot|archive|(?:take|make|create|do|run) .{0,30}"
    r"(?:backup|dump|snapshot)",
    "deploy": r"(?:re-?)?deploy(?:ment)?|ship|roll ?out|roll .{1,40} out|promote|apply(?! .{0,30}migration)"
    r"|(?:get|put|push|take|release|bring) .{1,60}(?: live| out| running|(?:to|on|into|in) "
    r"(?:the )?(?:prod|production|staging|cluster))",
    "release": r"release|publish|cut",
    "restore": r"restore|recover",
    "migrate": r"migrate|(?:run|apply) .{0,30}migrations?",
    "restart": r"restart|bounce|reload|reboot",
    "scale": r"scale|resize",
    "rotate": r"rotate|renew",
    "remove": r"delete|remove|drop|clean|purge|prune|tear down|uninstall|destroy|cancel",
    "create": r"create|add|provision|onboard|register|open|book|generate|regenerate",
    "install": r"install|set ?up|bootstrap|configure",
    "build": r"(?:re)?build|compile|package",
    "update": r"update|upgrade|bump|change|modify|downgrade",
    "test": r"test|lint|type-?check|(?:re-?)?run .{0,30}(?:tests?|suite|specs?)",
    "train": r"train|fine-?tune|evaluate",
    "import": r"import|load|seed",
    "export": r"export",
}
_ASKS = {intent: re.compile(rf"(?:{pattern})\b(?![-'])", re.IGNORECASE) for intent, pattern in _INTENTS.items()}
_OTHER_VERBS = vocabulary("""
    run make get put push pull commit merge rebase tag fix check verify start stop send copy move rename sync upload
    download fetch extract convert compress grant revoke enable disable drain refresh reindex flush clear refund issue
    find show list calculate compute write insert stage train predict perform process resolve invalidate bring spin set
    give reset take launch schedule transfer assign close switch invite
""")
_NO_VERBS = vocabulary("after before since because about during without maybe again until try retry given only now")
_COURTESY = re.compile(
    r"(?:(?:hi|hello|hey|there|thanks|thank you|great|good|nice|perfect|cool|ok|okay|yes|no|now|next|then|also|and|so"
    r"|please|pls|kindly|just|finally|first|actually|let's|lets|time to|go ahead and|help me|(?:can|could|would|will)"
    r" (?:you|we)|(?:i|we)(?:'d| would)? (?:also )?(?:need|want|like|have)(?: you)? to|i'm (?:looking|hoping) to"
    r"|your (?:task|job) is to|task|todo)\b[\s,.!:;-]{0,4}){1,8}",
    re.IGNORECASE,
)
_CARRIES_ON = re.compile(
    r"(?:y|yes|yep|yeah|no|nope|sure|ok|okay|right|correct|go|proceed|continue|carry on|keep going|do it|try|retry"
    r"|again|still|use|it|it's|its|that|that's|wait|hmm|oh|oops|sorry|confirm\w{0,3}|approved|lgtm|looks|sounds|done"
    r"|my|why|(?:check|verify|confirm|make sure) (?:that|it|if|whether))\b",
    re.IGNORECASE,
)
_HARNESS = re.compile(r"<([a-z]+[-_][a-z_-]{1,40})>.*?(?:</\1>|\Z)|^\[Request interrupted.*", re.DOTALL)
_AGREES = re.compile(r"(?i)\W{0,4}(?:yes|yep|yeah|sure|ok|okay|go ahead|please do|no)\b")
_ORDERS = re.compile(r"(?i)([a-z]{2,20})(?<!ing)(?<![^s]s) (?:the|a|an|my|our|all|this|these|both) ")
_REPOSITORY = re.compile(r"(?i)\b(?:repo|repository|clone)\W{1,4}(https://[\w.-]{1,60}/[\w.-]{1,80}/[\w.-]{0,80}\w)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_NAME = re.compile(r"[\w@][\w@./:+-]*")


def goal_of(message: str) -> str:
    """The first sentence that asks for something, or else the message's first line."""
    text = without_recalled(message)[:_READ_AT_MOST].replace("\u2019", "'")
    text = _HARNESS.sub("", text).strip() or _tagged_request(text)
    sentences = [sentence.strip(" #*>-\r") for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    asking = (bare for sentence in sentences[:_SENTENCES_READ] if is_request(bare := _without_courtesy(sentence)))
    goal = shorten(next(asking, text.partition("\n")[0]), _GOAL_LENGTH).rstrip(".!?")
    return re.sub(r"(?i),? (?:please|for me)$", "", goal)


def _tagged_request(text: str) -> str:
    """Some harnesses wrap the request itself in a tag."""
    tagged = re.search(r"<\w{1,20}_(?:query|request|description|task)>([^<]*)", text)
    return tagged[1].strip() if tagged else ""


def _without_courtesy(sentence: str) -> str:
    courtesy = _COURTESY.match(sentence)
    return sentence[courtesy.end() :] if courtesy else sentence


@lru_cache(maxsize=1024)
def intent_of(goal: str) -> str:
    """Equal for "ship it" and "deploy it", and empty when it is none of the known ones."""
    return next((intent for intent, asks in _ASKS.items() if asks.match(goal)), "")


@lru_cache(maxsize=1024)
def is_request(goal: str) -> bool:
    first = goal.partition(" ")[0].lower()
    is_order = _ORDERS.match(goal) is not None and first not in STOP_WORDS | _NO_VERBS
    return is_order or bool(intent_of(goal)) or first in _OTHER_VERBS


def carries_on(goal: str) -> bool:
    """It answers, approves or nudges, and asks for nothing new."""
    bare = _without_courtesy(goal)
    return not bare or _CARRIES_ON.match(bare) is not None


def is_yes_or_no(message: str) -> bool:
    return _AGREES.match(message) is not None


def repository_of(message: str) -> str:
    named = _REPOSITORY.search(message[: 2 * _READ_AT_MOST])
    return named[1].removesuffix(".git") if named else ""


@lru_cache(maxsize=1024)
def words_of(goal: str) -> tuple[str, ...]:
    """Its words as written, with names such as `billing-api` whole."""
    return tuple(word.rstrip(".:") for word in _NAME.findall(re.sub(r"'\w{1,2}\b", "", goal)))


def objects_of(goal: str) -> tuple[str, ...]:
    """Its words, without the verb that it opens with."""
    return words_of(goal)[is_request(goal) :]


@lru_cache(maxsize=1024)
def topic_of(goal: str) -> frozenset[str]:
    words = (word.removesuffix("s") for word in split_words(goal) if word not in STOP_WORDS)
    return frozenset(word for word in words if len(word) > 2 and not word.isdigit())
