"""Name what a call does, without what it does it to."""

import re
from functools import lru_cache
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.words import is_file
from hardwon.programs import unwrap

_STATEMENT = re.compile(
    r"(?i)\s{0,20}((?:create|alter|drop)(?: unique)? \w+|insert|update|delete|grant|revoke|vacuum|truncate|\W?copy)\s"
)
_TARGETED = re.compile(r"(?:(?<= deploy)|(?<= backup)|(?<= release))[-_][\w-]+$")
"""The end of `make deploy-cart`."""
_FUNCTION = re.compile(r"(?<!\w)(\w{1,60})\(")


@lru_cache(maxsize=256)
def key_of(call: Call) -> str:
    """`kubectl apply` for `kubectl -n shop apply -f cart.yaml`, and `train.py` for `python src/train.py`."""
    if call.edit:
        return "edit " + basename(call.edit.path).rpartition(".")[2]
    if call.form == "code":
        return " ".join(["python", *_FUNCTION.findall(call.body[:4000])[-1:]])
    if call.form == "api":
        return call.text[:100].partition(" {")[0]
    if call.does("takes_statements") and (
        said := next(filter(None, map(_STATEMENT.match, (*call.args, call.body))), None)
    ):
        return f"{call.program} {said[1].lower()}"
    if (feeder := unwrap(call.launcher[:1])).does("dumps"):
        return feeder.program  # and not the `gzip` that it feeds
    if script := script_of(call):
        modes = (word for word in call.verb if word in call.command.facts.verbs and not call.does("tests"))
        return " ".join([(basename(script) if is_file(script) else script.removeprefix("./"))[:100], *modes])
    return _TARGETED.sub("", " ".join([call.program, *(word for word in call.verb if "/" not in word)]))[:100]


def script_of(call: Call) -> str:
    """The file of the project's that the call runs."""
    if call.form != "shell":
        return ""
    if call.does("interprets"):
        named = sorted(call.operands, key=lambda word: basename(word) not in call.verb)
        return "" if call.body else next((word for word in named if "." in word or word in call.verb), "")
    spelled = "".join(call.launcher[-1:])
    return spelled if (spelled.startswith(("./", "bin/", "scripts/")) and not call.family) or is_file(spelled) else ""
