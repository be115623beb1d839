"""What a kind of error calls for, whatever names are involved."""

import re

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.packages import missing_module

_TABLE = (
    (
        r"""no[ ]module[ ]named | cannot[ ]find[ ](?:module|package) | not[ ]found | can't[ ]locate | not[ ]installed
        | cannot[ ]load[ ]such | ImportError | could[ ]not[ ]find | shared[ ](?:object|librar)""",
        r"\b(?:install|add|require|sync|activate|ldconfig|dump-?autoload)\b | PATH= | \bnpm[ ](?:i|ci)\b",
    ),
    (
        r"permission | not[ ]permitted | denied | too[ ]open | read-?only | unsafe | insecure | world[ -](?:writ|read)",
        r"\b(?:chmod|chown|chgrp|chattr|setfacl|grant)\b",
    ),
    (
        r"refused | (?:can't|cannot|could[ ]not|unable[ ]to)[ ]connect | not[ ]running | \.sock\b",
        r"\b(?:(?:re)?start|up|serve)\b | -server | &$ | ^(?!chmod)\w{3,}d[ ]",
    ),
    (
        r"in[ ]use | \block(?:ed)?\b | already[ ](?:running|listening) | busy",
        r"\b(?:p?kill|killall|fuser|stop|unlock|shutdown|cleanup|recover)\b | rm[ ].*(?:lock|pid)",
    ),
    (
        r"no[ ]such[ ](?:table|column) | (?:relation|column|table)[ ].*(?:not|n't)[ ]exist | migrat",
        r"migrat | upgrade | schema | \.sql\b",
    ),
    (
        r"stale | out[ ]of[ ](?:date|sync) | outdated | mismatch | corrupt | lock[ ]?file | inconsistent | too[ ]old",
        r"\b(?:clean|lock|update|upgrade|sync|tidy|prune|repair|rm[ ]-r) | cache",
    ),
    (r"no[ ]space | quota | out[ ]of[ ]memory | too[ ]many[ ]open", r"\b(?:rm|prune|clean|truncate|ulimit|compact)"),
    (
        r"has[ ]no[ ]attribute | unexpected[ ]keyword | cannot[ ]import[ ]name | incompatible",
        r"\binstall\b.*(?:[=<>]=|<|-U|--upgrade)",
    ),
    (r"line[ ]end | CRLF | \\r | \^M | bad[ ]interpreter | carriage", r"dos2unix | \\r"),
    (r"already[ ](?:exists|registered) | file[ ]exists | not[ ]empty", r"\b(?:rm|mv|delete|remove|drop\w*|prune)\b"),
    (r"initiali[sz] | not[ ]an?[ ].{0,20}(?:repo|project)", r"\binit\b"),
)
_NEEDS = [tuple(re.compile(pattern, re.IGNORECASE | re.VERBOSE) for pattern in row) for row in _TABLE]


def is_called_for(error: str, call: Call) -> bool:
    if missing_module(error) and (call.does("installs") or call.does("builds")):
        return True
    return any(kind.search(error) and remedy.search(call.text[:300]) for kind, remedy in _NEEDS)
