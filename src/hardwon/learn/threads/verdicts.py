"""How people say that something worked, or did not."""

import re
from enum import Enum, auto


class Verdict(Enum):
    WORKED = auto()
    FAILED = auto()


WORKED = re.compile(
    r"""\b(?: worked | fixed | solved | resolved | sorted | unblocked | helped
    | (?<!\bi[ ])(?<!we[ ])did[ ](?:it|the[ ](?:trick|job)) | took[ ]care[ ]of[ ](?:it|that)
    | (?:it|that|everything)[ ](?!fails|crashes|hangs|says|dies|breaks|throws|is|was|has|gives)\w+s[ ](?:fine[ ])?now
    | (?:no[ ]errors?|\w+n't[ ](?:fail|crash|hang|complain)\w*)[ ]any[ ]?more | no[ ]longer[ ](?:fail|crash|hang)\w*
    | (?:that|this|it)(?:[ ]one)?[ ](?:works|fixes[ ]it|does[ ]it|was[ ]it(?![ ]\w)) | that's[ ]it(?![ ]\w) | works
    | (?:is|it's|'re|are|now|all)[ ](?:working|passing|green) | working[ ](?:now|again|fine) | went[ ]through
    | (?:passes|builds|runs|starts|compiles|succeeds|green|good|fine|up)[ ](?:fine[ ])?(?:now|again)
    | back[ ](?:up|to[ ]normal|in[ ]business) | all[ ]good | (?:error|problem|issue)(?:'s|[ ]is)?[ ]gone | went[ ]away
    | no[ ]more[ ]errors? | (?:the[ ])?(?:fix|solution|answer)[ ](?:was|is) | got[ ]it[ ]working | figured[ ]it[ ]out
    | (?:i|we)[ ]can[ ](?:\w+[ ]){1,2}(?:again|now) | i'm[ ]in(?![ ]\w) | fixes[ ](?:it|the[ ](?:problem|issue|error))
    | (?:tests?|build|ci|it)[ ](?:pass(?:es|ed)?|succeeded)
    | cleared[ ]it | was[ ]the[ ](?:fix|one|answer) | you[ ]were[ ]right )\b | \b(?:fix|solution):""",
    re.VERBOSE,
)
_FAILED = re.compile(
    r"""(?:n'?t|\bnot|\bnever)[ ](?:(?:really|actually|quite|seem[ ]to|yet|been|be|get[ ]it)[ ]){0,2}
        (?:work|help|fix|solv|resolv|sort|do[ ](?:it|any|the)|change|make[ ]a|it\b|pass|green|gone)
    | \b(?: no[ ](?:luck|dice|joy|change|difference|effect|good) | nope | spoke[ ]too[ ]soon | made[ ]it[ ]worse
    | same[ ](?:error|thing|problem|issue|result|failure|message)
    | (?:nothing|neither|none)\b.{0,30}(?:work|help|chang)\w*
    | still[ ](?:\w+[ ])?
      (?:fail|get|see|brok|the[ ]same|crash|error|happen|there|red|no|hang|stuck|down|say|throw|doesn|complain)\w*
      \b(?!.{0,30}warning)
    | (?:don't[ ]think|wish|doubt)\b.{0,20}(?:work|help|fix)\w* | ^nothing\W*$
    | (?:it's|it[ ]is|it[ ]came|error[ ]is)[ ]back(?![ ](?:up|to|in)) | (?:fail|brok)\w+[ ](?:again|too)
    | also[ ]fail\w+ | (?:partly|partially|half|almost)[ ](?:work|fix)\w*
    | already[ ](?:tried|did|ran) | (?:tried|did)[ ]that[ ]already | did[ ]nothing | stopped[ ]working
    | (?:that|it|one|\ue000)[ ]fail(?:ed|s) )\b""",
    re.VERBOSE,
)
_NOT_YET = re.compile(
    r"""\b(?: if(?![ ](?:you|anyone|someone)[ ](?:else[ ])?(?:see|get|hit|run)) | whether | should | might | may
    | could | would | will | hope(?:fully)? | maybe | probably | usually
    | perhaps | until | unless | not[ ]sure | let[ ]me[ ]know | lmk | needs?[ ]to[ ]be
    | (?:to|can)[ ](?:be|get) )\b | 'll\b""",
    re.VERBOSE,
)
_ELSEWHERE = re.compile(
    r"\b(?:work\w*|fine)(?: fine)? (?:yesterday|before|earlier|last|locally|until|on\b|in\b|around)|used to"
    r"|how it works|only works|works (?:by|like this)|\b(?:btw|by the way|trying (?:it|that|your))\b"
)
_DESPITE = re.compile(r"\b(?:had|got|hit|saw|ran into|have|having) (?:the |this |that )?(?:exact )?same \w+")
THANKS = re.compile(r"\b(?:thanks|thank you|thx|cheers|perfect|brilliant|legend)\b|:tada:|:pray:|[🎉🙏✅]")
OF_ITSELF = re.compile(r"\b(?:itself|on its own|unrelated|magically|no idea why|without (?:doing|changing))\b")
OTHER_CAUSE = re.compile(
    r"""\b(?: nvm | never[ ]?mind | turn(?:ed|s)[ ]out | myself | instead | my[ ](?:bad|fault|mistake) | typo
    | it[ ]was[ ](?:just[ ])?(?:an?|my|the|our) | (?:by|after)[ ](?!running|trying|doing|using)\w+ing | ended[ ]up
    | (?!running|trying|doing|using|working|amazing|thing)\w{3,}ing[ ](?:[\w'-]+[ ]){0,4}
      (?:fixed|solved|did|worked|helped)
    | found[ ](?:the|a)[ ] | in[ ](?:my|our)[ ](?:own[ ])?(?:code|config|script|branch)
    | (?:re(?:boot|start|install)|upgrade|update)[ ](?:fixed|solved|did|helped)
    | had[ ]to[ ](?!run) | (?:i|we)[ ](?:just[ ])?(?!tried|fixed|solved|needed|missed|used|followed)\w{3,}ed
    | ^(?:rebooted|restarted|reinstalled|upgraded|downgraded|switched|deleted|changed|reverted) )\b""",
    re.VERBOSE,
)


def verdict_of(words: str) -> Verdict | None:
    """Of one clause in lower case. A question, a hope or a condition says nothing."""
    words = _DESPITE.sub("", words)
    if failed := _FAILED.search(words):
        return None if re.search(r"\b(?:if|unless|in case|will)\b|'ll", words[: failed.start()]) else Verdict.FAILED
    worked = WORKED.search(words)
    if not worked or words.endswith("?") or _NOT_YET.search(words, 0, worked.end()) or _ELSEWHERE.search(words):
        return None
    return Verdict.WORKED
