"""Split a block into what a reader types."""

import re
import shlex
from dataclasses import dataclass

import tree_sitter_bash
from tree_sitter import Language, Parser

_BASH = Parser(Language(tree_sitter_bash.language()))


@dataclass(frozen=True)
class Command:
    text: str
    shown: str | None = None
    """Its output, in a `console` block."""
    in_background: bool = False

    @property
    def calls(self):
        """The words of each program that it starts, from the program's name on."""
        return [shlex.split(words) for words in _calls(_parsed(self.text))]


def commands_in(block):
    if block.language == "sh":
        return commands_of(block.text)
    before, *examples = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
    assert not before, f"{block} does not begin with a prompt"
    return [Command(*example.split("\n", 1)) for example in examples]


def commands_of(script):
    return [
        Command(node.text.decode(), in_background=bool(node.next_sibling) and node.next_sibling.type == "&")
        for node in _parsed(script).named_children
        if node.type != "comment"
    ]


def _parsed(script):
    root = _BASH.parse(script.encode()).root_node
    assert not root.has_error, f"this is not shell:\n{script}"
    return root


def _calls(node):
    if node.type == "command":
        yield node.text[node.child_by_field_name("name").start_byte - node.start_byte :].decode()
    for child in node.children:
        yield from _calls(child)
