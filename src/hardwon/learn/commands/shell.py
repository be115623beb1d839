"""Split a shell script into pipelines, with tree-sitter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from hardwon.learn.commands.heredocs import Heredocs
from hardwon.programs import Command, unwrap

# The parser is quadratic on some inputs, so it is given a bounded one. Here-documents do not count.
_MAX_SCRIPT_LENGTH = 16_000
_MAX_OPERATORS = 400

_BASH = Language(tree_sitter_bash.language())
# Its scanner looks characters up in a table of bytes, and a high code point crashes the process.
_AS_ASCII = bytes(range(128)) + b"x" * 128
_FOLDER_IN_PARENTHESES = re.compile(rb"(?<=/)\(([\w.-]{1,80})\)")
_COMMANDS = {"command", "declaration_command", "unset_command", "variable_assignment", "variable_assignments"}
_BLOCKS = {"for_statement", "c_style_for_statement", "while_statement", "if_statement", "case_statement"}
_REDIRECTS = {"file_redirect", "herestring_redirect"}
_SKIPPED = {"comment", "function_definition", "test_command", "heredoc_redirect"}
_OPERATOR = re.compile(r"[|&;(<`{]")
_QUOTED = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)""", re.DOTALL)


@dataclass
class Stage:
    """One simple command. `text` is its pipeline up to and including it."""

    words: list[str]
    text: str = ""
    writes: list[str] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    stdin: str = ""

    @cached_property
    def command(self) -> Command:
        return unwrap(self.words)


@dataclass
class Pipeline:
    stages: list[Stage]
    start: int
    operator: str = ""
    """What follows it: `&&`, `||`, `&`, or nothing."""


class _Source:
    def __init__(self, script: str) -> None:
        self.heredocs = Heredocs(script)
        self._bytes = _bounded(self.heredocs.script).encode(errors="replace")

    def parse(self) -> Node:
        return Parser(_BASH).parse(_FOLDER_IN_PARENTHESES.sub(rb"x\1x", self._bytes.translate(_AS_ASCII))).root_node

    def text(self, node: Node, since: int | None = None) -> str:
        return self._bytes[node.start_byte if since is None else since : node.end_byte].decode(errors="replace")

    def word(self, node: Node) -> str:
        return self.heredocs.restore(unquote(self.text(node)))


def parse_script(script: str) -> list[Pipeline]:
    source = _Source(script)
    pipelines: list[Pipeline] = []
    piped = False
    for node in _flatten(source.parse()):
        if node.type in ("|", "|&"):
            piped = bool(pipelines)
            continue
        if node.type in _COMMANDS or node.type in _BLOCKS:
            if not (stages := _stages(node, source)):
                continue
            if not piped:
                pipelines.append(Pipeline([], node.start_byte))
            pipelines[-1].stages += stages
            piped = False
        elif pipelines and node.type in _REDIRECTS:
            stages = pipelines[-1].stages[-1:]
            _redirect(stages[0], node, source)
        else:
            if pipelines and node.type in ("&&", "||", "&"):
                pipelines[-1].operator = node.type
            continue
        for stage in stages:
            stage.text = source.heredocs.restore(source.text(node, since=pipelines[-1].start))
    return pipelines


def substitutions(script: str) -> Iterator[str]:
    """The scripts in `$(…)`, `<(…)` and backticks."""
    source = _Source(script)
    pending = [source.parse()]
    while pending:
        node = pending.pop()
        if node.type in ("command_substitution", "process_substitution") and node.named_children:
            yield source.heredocs.restore(source.text(node.named_children[-1], node.named_children[0].start_byte))
        else:
            pending += node.children


def parses(script: str) -> bool:
    return not _Source(script).parse().has_error


def unquote(word: str) -> str:
    return _QUOTED.sub(lambda quoted: quoted[1] or (quoted[2] or "").replace('\\"', '"') or quoted[3] or "", word)


def _bounded(script: str) -> str:
    script = script[:_MAX_SCRIPT_LENGTH]
    operators = [operator.start() for operator in _OPERATOR.finditer(script)]
    return script[: operators[_MAX_OPERATORS]] if len(operators) > _MAX_OPERATORS else script


def _flatten(root: Node, *, keep_blocks: bool = True) -> Iterator[Node]:
    """Commands, redirects and operators in the order written, however the grammar nests them."""
    pending = list(reversed(root.children))
    while pending:
        node = pending.pop()
        whole = node.type in _COMMANDS or node.type in _REDIRECTS or (keep_blocks and node.type in _BLOCKS)
        if whole or not node.children:
            yield node
        elif node.type not in _SKIPPED:
            pending += reversed(node.children)


def _stages(node: Node, source: _Source) -> list[Stage]:
    """A command is one stage. A loop or a condition stays whole, with each command inside it as a stage."""
    stages: list[Stage] = []
    for inner in [node] if node.type in _COMMANDS else _flatten(node, keep_blocks=False):
        if inner.type in _COMMANDS:
            parts = [inner] if inner.type == "variable_assignment" else inner.children
            stages.append(Stage([source.word(part) for part in parts if part.type not in _REDIRECTS]))
            for part in parts:
                if part.type in _REDIRECTS:
                    _redirect(stages[-1], part, source)
        elif inner.type in _REDIRECTS and stages:
            _redirect(stages[-1], inner, source)
    return stages


def _redirect(stage: Stage, node: Node, source: _Source) -> None:
    operator = next((child.type for child in node.children if not child.is_named), "")
    operands = [child for child in node.named_children if child.type != "file_descriptor"]
    if not operands:
        return
    target = source.word(operands[0])
    if (body := source.heredocs.body(source.text(operands[0]))) is not None:
        stage.stdin = body
    elif operator == "<<<":
        stage.stdin = target
    elif target.startswith("=") and stage.words:  # an unquoted requirement, such as torch>=2
        stage.words[-1] += operator + target
    elif operator == "<":
        stage.reads.append(target)
    elif (
        operator in (">", ">>", "&>", ">|") and not target.startswith("/dev/") and not source.text(node).startswith("2")
    ):
        stage.writes.append(target)
    stage.words += [source.word(operand) for operand in operands[1:]]
