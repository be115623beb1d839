"""Find the tools that a script of Codex's code mode calls. The JavaScript is parsed, and never run."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_RUN_ONCE = frozenset(
    """program expression_statement lexical_declaration variable_declaration variable_declarator await_expression
    call_expression arguments array member_expression parenthesized_expression try_statement statement_block
    object pair assignment_expression""".split()  # noqa: SIM905
)
"""A call that has only these around it is made exactly once, in the order of the text."""
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_MAX_DEPTH = 12
_MAX_STEPS = 2000
_MAX_LENGTH = 1_000_000


@dataclass(frozen=True)
class ScriptedCall:
    tool: str
    arguments: object
    """What is computed while the script runs is None."""


def calls_in(script: str) -> list[ScriptedCall] | None:
    """None when only running it would tell, as with a call in a loop or under a condition."""
    from tree_sitter import Parser

    root = Parser(_javascript()).parse(script.encode(errors="replace")).root_node
    if root.has_error:
        return None
    constants: dict[str, Node | None] = {}
    calls, pending = [], [(root, True)]
    while pending:
        node, runs_once = pending.pop()
        if node.type == "variable_declarator":
            name, is_constant = _source(node.children[0]), node.parent and node.parent.children[0].type == "const"
            constants[name] = node.child_by_field_name("value") if is_constant and name not in constants else None
        elif node.type == "identifier" and node.text == b"tools":
            member = node.parent
            call = member.parent if member and member.type == "member_expression" else None
            if not (runs_once and member and call and call.type == "call_expression"):
                return None
            given = next((one for one in call.children[-1].named_children if one.type != "comment"), None)
            calls.append(ScriptedCall(_source(member.children[-1]), _Literals(constants).value(given, 0)))
        pending += [(child, runs_once and node.type in _RUN_ONCE) for child in reversed(node.named_children)]
    return calls


@cache
def _javascript() -> "Language":
    import tree_sitter_javascript
    from tree_sitter import Language

    return Language(tree_sitter_javascript.language())


@dataclass
class _Literals:
    constants: "dict[str, Node | None]"
    steps: int = 0

    def value(self, node: "Node | None", depth: int) -> object:
        self.steps += 1
        if node is None or depth > _MAX_DEPTH or self.steps > _MAX_STEPS:
            return None
        children = [child for child in node.named_children if child.type != "comment"]
        match node.type:
            case "string" | "template_string":
                return self._joined([self._piece(child, depth) for child in children])
            case "binary_expression" if node.children[1].type == "+":
                return self._joined([self.value(child, depth + 1) for child in children])
            case "identifier" | "shorthand_property_identifier":
                return self.value(self.constants.get(_source(node)), depth + 1)
            case "array":
                return [self.value(child, depth + 1) for child in children]
            case "object":
                return dict(self._field(child, depth) for child in children)
            case "number" if _source(node).isdecimal():
                return int(_source(node)[:18])
        return {"true": True, "false": False}.get(node.type)

    def _field(self, node: "Node", depth: int) -> tuple[str, object]:
        if node.type != "pair":
            return _source(node), self.value(node, depth + 1)
        return _source(node.children[0]).strip("\"'"), self.value(node.child_by_field_name("value"), depth + 1)

    def _piece(self, node: "Node", depth: int) -> object:
        if node.type == "template_substitution":
            return self.value(node.named_children[0], depth + 1)
        return _ESCAPE.sub(_unescaped, _source(node)) if node.type == "escape_sequence" else _source(node)

    def _joined(self, pieces: list[object]) -> str | None:
        texts = [piece for piece in pieces if isinstance(piece, str)]
        if len(texts) < len(pieces) or sum(map(len, texts)) > _MAX_LENGTH:
            return None
        # An escaped emoji is two surrogates.
        return "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2] or escape[3]
    return chr(int(digits, 16)) if digits else _ESCAPES.get(escape[4], escape[4])


def _source(node: "Node") -> str:
    return (node.text or b"").decode(errors="replace")
