"""Write a command without the values that are one run's own, though no other run shows it."""

import posixpath
import re
import shlex
from collections.abc import Sequence
from typing import get_args

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.shell import unquote
from hardwon.learn.fixes.own_work import is_source
from hardwon.learn.skills.arguments import Argument, arguments_of, rewritten
from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.goals import intent_of
from hardwon.learn.skills.keys import script_of
from hardwon.learn.words import mentions
from hardwon.programs import Trait, known
from hardwon.programs.traits import OneRunsValue

_TAKE_ANY_SOURCE: tuple[Trait, ...] = ("checks", "formats", "undoes")
_PROSE = re.compile(r"""["']?\$\(cat <<-? ?['"]?(\w+)['"]?\n.*?\n\s*\1\s*\)["']?""", re.DOTALL)
_LASTING = re.compile(r"(?:origin/|upstream/)?(?:main|master|develop|dev|trunk|staging|production)|HEAD\S*|\.|\$.*")
_VERSION = re.compile(r"(?<![\d.])\d+(?:\.\d+){1,2}(?:-(?:rc|alpha|beta)[.\d]*)?(?!\.?\d)")
_HOME = re.compile(r"(?<![\w/])(?:/home|/Users|[A-Z]:\\Users)[/\\][\w.-]+")
_SHAPES = {
    "{date}": r"(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)",
    "{id}": r"\b[0-9a-f]{8}-[0-9a-f-]{27}\b|(?<![\w.:=-])\d{8,}\b(?![.:]\w)|(?:(?<=s/)|(?<=/pull/))\d+\b(?!\.)",
    "{commit}": r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b",
    "{path}": r"~/(?!\.\w+/?[\w.]*$)[^\s'\"]*",
}


def reusable_text(attempt: Attempt, goal: str, root: str, *, any_tests: bool) -> str:
    """As it is run from `root`, the folder in which the run began. With `any_tests`, the choice of tests is a slot."""
    call = attempt.call
    is_inside = root and attempt.step.cwd.startswith(root)
    folder = relative_path(posixpath.normpath(posixpath.join(attempt.step.cwd * bool(is_inside), call.folder)), root)
    is_below = not folder.startswith((".", "/", "~"))
    way_up = "/".join(".." for _ in folder.split("/")) if is_below else "."
    text = relative(_PROSE.sub('"…"', call.text), root, way_up, call.launcher).replace(" -C . ", " ")
    held = ((value, kind) for kind in get_args(OneRunsValue)[::-1] for value in call.command.values(kind))
    kinds = {"…" if "<<" in value else relative_path(value, root): kind for value, kind in held}
    arguments = list(arguments_of(text, attempt.key)) if "<<" not in text else []
    words = {
        one: _slot(one, kinds.get(unquote(one.value).removeprefix(f"{way_up}/"), ""), call, goal) for one in arguments
    }
    if call.does("tests") and (any_tests or call.test_filter):
        picking = [one for one in arguments if _picks_tests(one, call)]
        words |= dict.fromkeys(picking, "") | dict.fromkeys(sorted(picking, key=lambda one: one.flag)[:1], "{tests}")
    text = re.sub(r"(\{files\})(?: \1)+", r"\1", rewritten(text, words))
    return f"cd {shlex.quote(folder)} && {text}" if is_below else text


def relative(text: str, root: str, way_up: str = ".", launcher: Sequence[str] = ()) -> str:
    """`way_up` leads to `root`. A program keeps its `./`, or the shell would look for it on the PATH."""
    if len(root) > 1:
        operand = rf"(?<= )(?<![|&;] ){re.escape(root)}/(\S+)"
        text = re.sub(operand, lambda path: path[0] if way_up != "." or path[0] in launcher else path[1], text)
        text = re.sub(rf"(?<![\w/]){re.escape(root)}(?![\w.-])", way_up, text)
    return _HOME.sub("~", text)


def relative_path(path: str, root: str) -> str:
    return relative(path, root).removeprefix("./")


def _slot(argument: Argument, kind: str, call: Call, goal: str) -> str:
    word, value = argument.value, unquote(argument.value)
    is_shipped = call.does("deploys") or value in call.command.values("image") or intent_of(goal) == "release"
    version = _VERSION.search(value)
    is_ref = kind in ("tag", "branch") or (kind and _VERSION.fullmatch(value.lstrip("v")))
    if version and (is_ref or (is_shipped and not kind and not mentions(goal, f"v{version[0]}"))):
        return word.replace(version[0], "{version}")
    if not kind and is_source(value) and value != script_of(call) and any(map(call.does, _TAKE_ANY_SOURCE)):
        kind = "files"
    kind = kind or "message" * (value == "…" or (argument.flag in ("-m", "--message") and " " in value))
    if kind in ("branch", "files") and _LASTING.fullmatch(value):
        return word
    if kind:
        quote = word[0] if word[0] in "'\"" else ""
        return f"{quote}{''.join(re.findall('^origin/', value))}{{{kind}}}{quote}"
    for slot, shape in _SHAPES.items():
        word = re.sub(shape, slot, word)
    return word


def _picks_tests(argument: Argument, call: Call) -> bool:
    filters = (flag for form in known().forms("flags.test_filter", "*") for flag in form.flags)
    is_operand = argument.flag in ("", "--") and argument.value not in ("./...", ".", "test", "run")
    return is_operand or unquote(argument.value) == call.test_filter or argument.flag in filters
