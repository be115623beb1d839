"""No example goes unchecked."""

from tests.docs import test_files, test_frameworks, test_python, test_service, test_shell, test_temporal
from tests.docs.pages import BLOCKS

EXEMPT = {"mermaid", "text", ""}
"""Charts and plain text. What a command prints belongs in a `console` block, which is run."""


def test_every_block_is_checked_or_exempt():
    checks = test_files, test_frameworks, test_python, test_service, test_shell, test_temporal
    checked = {block for module in checks for block in module.CHECKED}
    unchecked = [block for block in BLOCKS if block not in checked and block.language not in EXEMPT]
    assert [f"{block} ({block.language})" for block in unchecked] == []
