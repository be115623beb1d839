"""How outputs word things: the table that gives each line its role. The first rule that matches decides."""

import re
from enum import Enum, auto


class Role(Enum):
    NOISE = auto()
    """Frames, quoted source, rules, progress."""
    HINT = auto()
    SUCCESS = auto()
    WARNING = auto()
    VERDICT = auto()
    """It shows that something failed, but not why."""
    ERROR = auto()
    """It is labelled as an error."""
    COMPLAINT = auto()
    """It is worded as one."""
    PLAIN = auto()


def _rule(role: Role, pattern: str, flags: int = re.IGNORECASE) -> tuple[Role, re.Pattern[str]]:
    return role, re.compile(pattern, flags | re.VERBOSE)


_EXACT_CASE = 0

RULES = (
    _rule(Role.NOISE, r"^[\W_]*$ | ^npm[ ](?:error|ERR!)$ | ^[.FEsx]+(?:\s+\[[ \d]+%\])?$"),
    _rule(
        Role.NOISE,  # a stack frame
        r"""^(?: at[ ](?:async[ ]|new[ ])?\S+(?:[ ]\[as[ ]\w+\])?[ ]?(?:\(.*\))?(?:[ ]\{)?$ | File[ ]".*",[ ]line[ ]\d
        | from[ ]\S+:\d+(?::in[ ]|[:,]?$) | \#\d+[ ]+\S | \S+:\d+:?[ ]?in[ ](?:[`'][^']*'|function[ ].*|[\w<> ]+)$
        | \[C\]:[ ]in[ ] | (?:PHP[ ])?(?:stack[ ]trace(?:back)?|require[ ]stack|backtrace): | \.\.\.[ ]\d+[ ]more
        | thrown[ ]in[ ] | node:\S+$ | Node\.js[ ]v\d | (?:\W[ ](?:\S+[ ])?)?\S+:\d+(?::\d+)?$ | goroutine[ ]\d
        | \S+:[ ]in[ ]function[ ] | In[ ]\S+[ ]line[ ]\d+:$ | Tasks:[ ]TOP | During[ ]handling[ ]of
        | The[ ]above[ ]exception )""",
    ),
    _rule(
        Role.NOISE,  # quoted source
        r"""^(?: (?:[>❱][ ]*)?\d+[ ]*[|│] | \|[ ] | -->[ ] | (?:raise|throw)[ ] | LINE[ ]\d+: | >[ ] | [\^~]{2}
        | \+[ ] | [+-]?func[ ].*\{$ )""",
        _EXACT_CASE,
    ),
    _rule(
        Role.NOISE,  # where PowerShell met the error
        r"^(?: At[ ].{1,200}:\d+[ ]char:\d+ | Line[ ]\| )$",
        _EXACT_CASE,
    ),
    _rule(
        Role.NOISE,  # progress, or a command's synopsis
        r"""\d%\| | ━━ | \b(?:it|[kM]B)/s\b | ^(?:Collecting|Downloading|Requirement[ ]already)[ ]
        | ^===[ ](?:RUN|PAUSE|CONT|NAME)[ ] | ^\?[ ]+\S+[ ]+\[no[ ]test[ ]files\] | ^\$[ ]\S | ^level=(?:info|debug)[ ]
        | ^npm[ ](?:error|ERR!)[ ](?:code[ ]\d|workspace[ ]|location[ ]|command[ ]sh[ ]|path[ ]/\S+/[^.\s]+$)
        | ^Finished[ ]in[ ][\d.]+m?s$ | ^cache[ ](?:miss|hit|bypass) | ^(?:Tasks|Cached|Time):[ ]+\d
        | ^(?:[\w:-]+[ ]){0,3}\[-[^\]]{1,60}\][ ]\[-""",
        _EXACT_CASE,
    ),
    _rule(
        Role.HINT,
        r"""^(?:npm[ ](?:error|ERR!)[ ]|\S+[ ]?:[ ]|=[ ])?\W{0,3}
        (?: (?:hint|help|note|notice|tip|suggestion|usage)[\]:] | did[ ]you[ ]mean | perhaps | maybe[ ]you
        | (?:see|try|run|use|consider|visit|check[ ]the|please|make[ ]sure|you[ ](?:can|may|might))[ ]
        | for[ ](?:more|further|help) | more[ ](?:details|info) | a[ ]complete[ ]log | re-?run[ ]
        | to[ ](?:see|learn|fix|get|enable)[ ] | if[ ]you[ ] | learn[ ]more | here[ ]is[ ]how | you[ ]should )
        (?!.*\b(?:not[ ]found|does[ ]not[ ]exist|undeclared|undefined)\b)""",
    ),
    _rule(
        Role.SUCCESS,
        r"""^\W{0,8}(?: success(?:fully)?\b | all[ ].{0,20}passed | build[ ]succe | test[ ]result:[ ]ok | ok\b
                      | no[ ](?:\w+[ ])?(?:errors|issues|problems|offenses|changes)\b | found[ ]0[ ] | pass(?:ed)?\b )
        | \.\.\.[ ]ok$ | [ ](?-i:PASSED)\b | \b0[ ]remaining | ^[✓✔]
        | ^(?!.*\b[1-9]\d*[ ](?:fail|error|exception))
          .* \b(?:0[ ](?:fail|error)|\d[ ]passed|(?:errors|failed)[:=][ ]?0)""",
    ),
    _rule(
        Role.WARNING,
        r"""^(?!.{0,40}\b(?:ERROR|FATAL|error:))
          .{0,120}? (?: Warning\b | \bWARN(?:ING)?\b | \bwarn(?:ing)?[\]:] | DEPRECAT(?:ION|ED) | ^Deprecat )
        | ^(?:npm[ ])?warn(?:ing)?[ ] | ^W: | ^ERROR:[ ]pip's[ ]dependency[ ]resolver
        | ,[ ]but[ ]you[ ]have[ ].*incompatible\.$ | ^Exception[ ]ignored""",
        _EXACT_CASE,
    ),
    _rule(
        Role.VERDICT,
        r"""^[\W_]{0,60} (?: (?:npm[ ])?(?:error|ERR!|fatal|\[error\]):?[ ]+ | [\w./\[\]+-]{1,40}:[ ](?:error:[ ])? )?
        \W{0,5}
        (?: traceback[ ]\(most | \[.*\][ ]Error[ ]\d+ | (?:found[ ])?\d+[ ](?:errors?|problems?|failed|failures?)\b
        | (?:\w+[ ]){0,2}(?:failed|failure|failures|errors|aborted|aborting|terminated)\W*(?:$|in[ ]\d|\(\w+=\d)
        | (?:\w+[ ]){0,3}(?:exit(?:ed)?|failed|returned)[ ](?:with[ ])?(?:\d+[ ])?(?:non-zero[ ])?(?:exit[ ])?
          (?:code|status)\b
        | could[ ]not[ ]compile | aborting[ ]due | failed[ ]to[ ]push[ ]some | error[ ]is[ ]not[ ]recoverable
        | exiting[ ]with[ ]failure | interrupted:[ ]\d | begin[ ]failed | compilation[ ]failed[ ]in | aborted[ ]with
        | configuring[ ]incomplete | subprocess-exited-with-error | metadata-generation-failed | lifecycle[ ]script
        | .{0,90}did[ ]not[ ]run[ ]successfully | encountered[ ]error[ ]while | error[ ]collecting[ ]
        | (?:tests?|test[ ]suites|test[ ]files|test[ ]result):?[ ]+(?:\d+[ ])?failed | ELIFECYCLE
        | \d+[ ](?:runs|tests|examples|passed)\b.*\b[1-9]\d*[ ](?:fail|error|exception) | do[ ]\*?not\*?[ ]commit
        | .{0,200}[ ](?:test|check|validation)[ ]failed$ | .{0,200}\.\.\.[ ]\W*error$ | \d+[ ]out[ ]of[ ]\d+[ ].*failed
        | failed[ ](?:suites|tests)[ ]\d | fail[ ]+\S+\.\w+(?:[ ]\[.*\])?$ | test[ ]suite[ ]failed[ ]to[ ]run
        | (?:error[ ])?task[ ]failed$ | fail$ | fail[ ]+\S+[ ]+(?:[\d.]+s|\[\w+[ ]failed\])$ | \d+[ ]issues?:$
        | (?:script[ ]\S+|\S+")[ ]exited | command[ ]finished[ ]with[ ]error | run[ ]failed:[ ]
        | command[ ].*[ ]exited[ ]\(\d
        | failed:[ ]+\S+\#\S | [1-9]\d*[ ]fail$ | unhandled[ ]error[ ]between | ERR_PNPM_RECURSIVE )""",
    ),
    _rule(
        Role.ERROR,
        r"""(?:^|[\s\[(:"])
          (?: (?i:error|fatal|panic|abort|critical|emerg|exception)
              (?:[ ]?[\[(]?[A-Z]{0,6}\d+[\])]?)?(?:[ ]\(\w+\))?[\]):!]
            | (?:ERROR|FATAL|FAILED|FAIL|CRITICAL|ERR!?|ERR_[A-Z_]+)(?:[\s\]:]|$) )
        | ^\W{0,4}(?:npm[ ]|\w+[ ])?[Ee]rror\b | \b\w*[a-z](?:Error|Exception)(?:[:)\]]|[ ]\[|$) | ^E:?[ ] | \*\*\*[ ]
        | \d[ ]+error[ ] | ^[\u2717\u2718\u2716\u00d7❌] | "errors?":[ ]?(?!null|false|\[\]|"") | [ ]panicked[ ]at[ ]
        | ^HTTP/[\d.]+[ ][45]\d\d | ^\w+:[ ]\(\d+\)[ ] | ^![ ]\[ | ^(?:Killed|Segmentation[ ]fault)
        | (?:^|:\d+:[ ])[A-Z]{1,3}\d{3,4}[ ](?!\d\d:)""",
        _EXACT_CASE,
    ),
    _rule(
        Role.COMPLAINT,
        r"""\b(?: can(?:not|'t|[ ]not|[ ]only) | could(?:n't|[ ]not) | unable[ ]to | fail(?:ed|ure|s) | won't
        | (?:is|are|was|were|does|do|did|has|have|must|may|will)(?:n't|[ ]not|[ ]no) | refus(?:ed|ing) | denied
        | not[ ](?:an?|in|found|allowed|permitted|supported|installed|set|defined|valid|enough|available|running|empty)
        | not[ ]recogni[sz]ed | (?<=;[ ])use(?=[ ]--)
        | no[ ](?:such|space|module|rule|match\w*|route|valid)
        | no[ ]\w+(?:[ ]\w+)?[ ](?:found|named|specified|given|available)
        | (?<=:[ ])no[ ]\w+(?:[ ]\w+)?$ | ^no[ ]\w+[ ]\w+[ ]\w+
        | never[ ]\w+ed | only[ ](?:supports|works|allowed|available) | blocked
        | unknown | unrecogni[sz]ed | undefined | unexpected | unsupported | unresolved | uninitialized | unbound
        | invalid | illegal | malformed | corrupt\w* | missing | ambiguous | incorrect | incompatible | mismatch
        | bad | wrong | forbidden | unauthori[sz]ed | insufficient | conflicts? | duplicate | violat\w+ | expired
        | already[ ](?:exists|in[ ]use|running) | file[ ]exists | is[ ]a[ ]directory | timed[ ]out | exceed(?:ed|s)
        | too[ ](?:many|few|long|large|open|old|short) | out[ ]of[ ](?:memory|range|date|sync) | read-?only | locked
        | (?:is|are)[ ]required | requires | must[ ](?:be|have|specify|provide) | needs?[ ](?:to|an?) | expected
        | syntax[ ]error | (?<!this[ ])error | is[ ]deprecated | no[ ]longer | aborted | are[ ]ignored | rejected
        | would[ ]be[ ](?:overwritten|reformatted) | found[ ]multiple | to[ ]fix | unmet | exclude[ ]all )\b
        | ^[\w./-]+:(?:[ ]\S+:(?:[ ]line[ ])?|\d+:)\d+:[ ]  # a program that points into its input""",
    ),
    _rule(
        Role.COMPLAINT,
        r"\b(?:E(?:NO|ACC|ADDR|CONN|EXIST|PERM|PIPE|TIMED)[A-Z]*|(?:NO|WRONG|BUSY|CROSS)[A-Z]{3,}|OOM)\b",
        _EXACT_CASE,
    ),
)
