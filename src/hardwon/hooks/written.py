"""Know what Claude Code has read already, because `mem brief --write` put it into an instruction file."""

import re
from pathlib import Path

from hardwon.formats.advice_block import entry_text

_OWN_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_CODE_OR_IMPORT = re.compile(r"```.*?```|`[^`\n]*`|(?<!\S)@(\S+\.md)\b", re.DOTALL)
_MOST_FILES = 20


class Written:
    """It goes by the words, so a lesson that was reworded since the file was written is shown."""

    def __init__(self, folder: str) -> None:
        start = Path(folder).absolute()
        folders = [start, *start.parents]
        own = [one / name for one in folders for name in _OWN_FILES if one / name != Path.home() / _OWN_FILES[1]]
        self._texts = _with_imports(own) or _with_imports([one / "AGENTS.md" for one in folders])

    def holds(self, part: str, title: str, content: str) -> bool:
        """Of an entry in that part of a brief."""
        entry = entry_text(part, title, content)
        return any(f"\n{entry}" in text for text in self._texts)


def _with_imports(files: list[Path]) -> list[str]:
    texts: list[str] = []
    for file in files:
        try:
            text = file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else None
        except (OSError, ValueError):
            continue
        if text is not None and len(texts) < _MOST_FILES:
            texts.append(text)
            files += [file.parent / path for path in _CODE_OR_IMPORT.findall(text) if path]
    return texts
