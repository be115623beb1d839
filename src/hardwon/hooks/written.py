"""Know what an agent has read already, because `mem brief --write` put it into an instruction file."""

import re
from pathlib import Path

from hardwon.formats.advice_block import entry_text
from hardwon.hooks.agents import DEFAULT, agent_named

_CODE_OR_IMPORT = re.compile(r"```.*?```|`[^`\n]*`|(?<!\S)@(\S+\.md)\b", re.DOTALL)
_MOST_FILES = 20


class Written:
    """It goes by the words, so a lesson that was reworded since the file was written is shown."""

    def __init__(self, folder: str, name: str = DEFAULT) -> None:
        agent, start = agent_named(name), Path(folder).absolute()
        self._texts: list[str] = []
        for names in agent.instruction_files:
            files = [one / name for one in (start, *start.parents) for name in names]
            # The user's own file does not keep the agent from the next group.
            files = [file for file in files if file.parent != Path(agent.folder())]
            self._texts = self._texts or _texts_of(files, with_imports=agent.follows_imports)

    def holds(self, part: str, title: str, content: str) -> bool:
        """Of an entry in that part of a brief."""
        entry = entry_text(part, title, content)
        return any(f"\n{entry}" in text for text in self._texts)


def _texts_of(files: list[Path], *, with_imports: bool) -> list[str]:
    texts: list[str] = []
    for file in files:
        try:
            text = file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else None
        except (OSError, ValueError):
            continue
        if text is not None and len(texts) < _MOST_FILES:
            texts.append(text)
            files += [file.parent / path for path in _CODE_OR_IMPORT.findall(text) if path and with_imports]
    return texts
