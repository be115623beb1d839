"""Split a script of PowerShell or cmd into pipelines. A backslash is no escape there, and variables are set apart."""

import re
from itertools import islice

from hardwon.learn.commands.shell import Pipeline, Stage
from hardwon.programs import unwrap

_MAX_LENGTH = 16_000
_MAX_TOKENS = 600
_STRING = r"""@'\n.*?\n'@|@"\n.*?\n"@|'[^']*'|"(?:[^"`]|`.)*\""""
_QUOTED = re.compile(_STRING, re.DOTALL)
_TOKEN = re.compile(rf"\#[^\n]*|&&|\|\||[\d*]?>&\d|[\d*]?>>?|[;|&\n{{}}]|(?:{_STRING}|`.|[^\s;|&>{{}}])+", re.DOTALL)
_MAY_BE = re.compile(r"[$\\]|-[A-Z][a-z]|\.(?:cmd|bat|ps1)|set |cd /d |^&")
_TELLTALE = re.compile(
    r"""(?:^|[;|&\n])[ ]{0,8}
        (?: \$(?i:env):\w | \$\w+[ ]=[ ] | set[ ](?:\w+=|'') | cd[ ]/d[ ]  # a variable, or cmd's own commands
          | (?:[A-Z][a-z]+-[A-Z][a-z]\w* | [\w.-]+\.(?:cmd|bat|ps1))(?:\s|$) )  # a cmdlet or a script
    | (?:^|[ ])(?:[\w.-]{1,80}|[A-Za-z]:)\\[\w.][\w-] | ^&[ ]""",
    re.VERBOSE,
)
_VARIABLE = re.compile(r"""(?i)(?:\$env:|set[ ]"?)(\w+)[ ]?(\+?=)[ ]*(.*)""", re.DOTALL)
_EXPORT = re.compile(r"""(?:export )?(\w+)=('[^']*'|"[^"$]*"|[^\s'"$;&]+)(?: &&|;)?(?: |$)""")


def is_windows(script: str) -> bool:
    head = script[:2000]
    return bool(_MAY_BE.search(head) and "<<" not in head and _TELLTALE.search(_QUOTED.sub("''", head)))


def parse_windows(script: str) -> list[Pipeline]:
    script = script[:_MAX_LENGTH].replace("`\n", " ")
    pipelines: list[Pipeline] = []
    stage: Stage | None = None
    before = ""
    for token in islice(_TOKEN.finditer(script), _MAX_TOKENS):
        word = token[0]
        if word in ("&&", "||", ";", "|", "&", "\n", "{", "}") or word.startswith("#"):
            if stage and word in ("&&", "||"):
                pipelines[-1].operator = word
            stage, before = None, word if stage or word == "&" else before
            continue
        if stage is None:
            stage = Stage([])
            if before != "|" or not pipelines:
                is_called = before == "&" and word[0] in "'\"$"  # a quoted path runs only after `&`
                pipelines.append(Pipeline([], script.rfind("&", 0, token.start()) if is_called else token.start()))
            pipelines[-1].stages.append(stage)
        if before in (">", ">>"):
            stage.writes += [] if word.lower() in ("$null", "nul") else [_plain(word)]
        elif not before.endswith(">") and not re.match(r"[\d*]?>", word):
            stage.words.append(_plain(word))
        stage.text, before = script[pipelines[-1].start : token.end()], word
    for pipeline in pipelines:
        _read_as_posix(pipeline.stages[0])
    return _with_variables(pipelines)


def spelled_for(command: str, step: str) -> str:
    """A step that sets variables as a POSIX shell does, as PowerShell does if the command is written for it."""
    if not is_windows(command) or command.startswith("set "):
        return step
    statements = []
    while found := _EXPORT.match(step):
        statements.append(f"$env:{found[1]}='{_plain_text(found[2])}'")
        step = step[found.end() :]
    return "; ".join(filter(None, [*statements, step]))


def _read_as_posix(stage: Stage) -> None:
    if variable := _VARIABLE.fullmatch(stage.text):
        stage.words = ["export", variable[1] + variable[2] + _plain(variable[3]).strip('"')]
        stage.text = re.sub(r" ?(\+?=) *", r"\1", stage.text, count=1)
    elif stage.words[1:2] in (["="], ["/d"]):
        stage.words = stage.words[2:] if stage.words[1] == "=" else [stage.words[0], *stage.words[2:]]


def _with_variables(pipelines: list[Pipeline]) -> list[Pipeline]:
    """`$env:A='1'; job` is one command, as `A=1 job` is: these shells have no other way to say it."""
    joined: list[Pipeline] = []
    for pipeline in reversed(pipelines):
        first = pipeline.stages[0]
        following = joined[-1].stages[0].words if joined else []
        if not following or not _VARIABLE.fullmatch(first.text) or unwrap(following).does("changes_folder"):
            joined.append(pipeline)
            continue
        following.insert(following[0] == "export", "$env:" + "".join(first.words[1:]))
        for stage in joined[-1].stages:
            stage.text = f"{first.text}{' && ' if pipeline.operator == '&&' else '; '}{stage.text}"
    return joined[::-1]


def _plain_text(word: str) -> str:
    return _QUOTED.sub(lambda quoted: quoted[0].strip("@")[1:-1], word)


def _plain(word: str) -> str:
    """Paths compare as they do elsewhere."""
    text = _plain_text(word)
    return text if " " in text and ":\\" not in text[:3] else text.replace("\\", "/")
