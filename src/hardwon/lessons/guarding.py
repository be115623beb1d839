"""The guard that a lesson's own words spell out."""

import re

from hardwon.learn.threads.shell_talk import bare_commands, is_command, is_program
from hardwon.model.guards import Guard
from hardwon.model.problems import InvalidInputError

_SLOT = r"\x00(\d+)\x00"
_USE = r"(?:(?:use|using|run|running|call|do) )?"
_FORBIDS = r"\b(?:never|don'?t|do not|not|no|avoid|stop|instead of|rather than|over)(?: ever)? "
_FORBIDDEN = re.compile(
    rf"(?i){_FORBIDS}{_USE}{_SLOT}(?=\s*(?:$|[.,;:!\u2013\u2014-]|here\b|in this\b|again\b|because\b))"
)
_WANTED = re.compile(rf"(?i)\b(?:uses?|using|run|prefer|with|always) {_SLOT}")
_WAIVED = re.compile(rf"(?i){_FORBIDS}(?:(?:need|have|required|necessary) to )?{_USE}$")
_CONDITION = re.compile(
    r"""(?ix) \b(?: unless | except | if | when | while | until )\b
    | ^(?: in | on | for | under | inside | during )[ ](?!(?:this|our|the)[ ](?:repo|project|codebase|future))[^,]*,"""
)
_REASON = re.compile(r"(?i)\b(?:because|since|as it)\b")
_BEFORE = re.compile(
    rf"(?i){_SLOT}(?: first)?,? before (?:you |we |every |each |any |a )?{_USE}(?:{_SLOT}|(commit|push))"
)
_IN_WORDS = {
    r"force[- ]push(?:ing)?": "git push --force",
    r"amend(?: commits)?": "git commit --amend",
    "stash": "git stash",
}
_CODE = re.compile(r"`([^`\n]+)`")
_EMPHASIS = re.compile(r"`[^`\n]+`|(\*{1,3})(?=[\w`])(.+?)(?<=[\w`.!])\1")


def guard_in(statement: str) -> Guard | None:
    """None for a rule with a condition, which a guard would stop too much of."""
    plain = _EMPHASIS.sub(lambda marked: marked[2] or marked[0], statement[:1000].replace("\u2019", "'"))
    text, commands = _with_slots(plain.replace("\x00", ""))
    if _CONDITION.search(_REASON.split(text)[0]):
        return None
    forbidden = _FORBIDDEN.search(text)
    try:
        if (before := _BEFORE.search(text)) and _is_wanted(text, before):
            stopped = commands[int(before[2])] if before[2] else f"git {before[3].lower()}"
            return Guard.parse({"before": stopped, "require": commands[int(before[1])]})
        if forbidden:
            wanted = (commands[int(one[1])] for one in _WANTED.finditer(text) if _is_wanted(text, one))
            return Guard.parse({"never": commands[int(forbidden[1])], "instead": next(wanted, None)})
    except InvalidInputError:
        pass
    return None


def _is_wanted(text: str, found: re.Match[str]) -> bool:
    """Nothing before the match's first command forbids or waives it."""
    return not _WAIVED.search(text[: found.start(1) - 1])


def _with_slots(text: str) -> tuple[str, list[str]]:
    commands: list[str] = []

    def slot(command: str) -> str:
        commands.append(command.strip())
        return f"\x00{len(commands) - 1}\x00"

    text = _CODE.sub(lambda code: slot(code[1]) if is_command(code[1]) or is_program(code[1]) else "code", text)
    for start, end in reversed(list(bare_commands(text))):
        text = text[:start] + slot(text[start:end]) + text[end:]
    for words, command in _IN_WORDS.items():
        text = re.sub(rf"(?i)\b{words}\b(?: anything)?", lambda _, command=command: slot(command), text)  # type: ignore[misc]
    if not re.search(r"(?i)\b(?:uses?|using|prefer)\b", text):
        return text, commands  # "in Go, not bash" is about no command
    chosen = r"(?i)(\b(?:uses?|using|prefer|not|never|instead of|rather than|over) )(?!us(?:e|ing)\b)([a-z][\w-]*)"
    return re.sub(chosen, lambda word: word[1] + slot(word[2]) if is_program(word[2]) else word[0], text), commands
