"""Read a linter's finding: a place in a file, a message, and the name of the rule that it breaks."""

import re
from dataclasses import dataclass

_FINDING = re.compile(r"([\w./-]{1,300}\.\w{1,6}):\d+(?::\d+)?: (.{1,500} \(([a-z][a-z\d_/-]{2,40})\))")
_COMPILERS = ("typecheck", "syntax-error")
"""Under these names a linter passes on what the compiler said."""
_ABOUT_THIS_CODE = re.compile(
    r"(?i)\bis unused \(|\bunused-|\bnot used|never used|undefined|duplicate|occurrences|complexity"
    r"|too[ -]many|\balways\b|missing cases|ineffectual"
)


@dataclass(frozen=True)
class Finding:
    path: str
    message: str
    """With its rule. It is the same mistake in whatever file."""

    @property
    def rule(self) -> str:
        """The linter's name, with the code or the check's name that the message opens with."""
        check = re.match(r"[\w-]+(?=: )", self.message)
        return f"{check[0] if check else ''} {self.message.rpartition(' ')[2]}"

    @property
    def is_convention(self) -> bool:
        """It is about a way of writing, and not about what one piece of code holds."""
        return not _ABOUT_THIS_CODE.search(self.message)


def read_finding(line: str) -> Finding | None:
    found = _FINDING.fullmatch(line.strip()) if line.endswith(")") else None
    return Finding(found[1], found[2]) if found and found[3] not in _COMPILERS else None
