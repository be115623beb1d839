"""Lift here-documents out of a script, so that the parser sees commands alone."""

import re

OPENING = re.compile(r"""(?<!<)<<-?[ ]?(['"\\]?)([A-Za-z_]\w{0,40})['"]?""")
_MARKER = re.compile(r"<?__heredoc_(\d{1,6})__")


class Heredocs:
    """`script` reads each here-document from a marker, as if from a file."""

    def __init__(self, script: str) -> None:
        self._lifted: dict[str, tuple[str, str, str]] = {}
        self.script = self._lift(script.split("\n")) if "<<" in script else script

    def body(self, word: str) -> str | None:
        marker = _MARKER.fullmatch(word)
        return self._lifted[marker[1]][1] if marker and marker[1] in self._lifted else None

    def restore(self, text: str) -> str:
        return "\n".join(map(self._restore_line, text.split("\n"))) if self._lifted else text

    def _restore_line(self, line: str) -> str:
        marker = _MARKER.search(line)
        if not marker or marker[1] not in self._lifted:
            return line
        opening, body, closing = self._lifted[marker[1]]
        return f"{line[: marker.start()]}{opening}{line[marker.end() :]}\n{body}\n{closing}"

    def _lift(self, lines: list[str]) -> str:
        last_seen = {line.strip(): number for number, line in enumerate(lines)}
        kept = []
        number = 0
        while number < len(lines):
            line = lines[number]
            opening = OPENING.search(line)
            if opening and last_seen.get(opening[2], -1) > number:
                end = next(later for later in range(number + 1, len(lines)) if lines[later].strip() == opening[2])
                key = str(len(self._lifted))
                self._lifted[key] = (opening[0], "\n".join(lines[number + 1 : end]), opening[2])
                line = f"{line[: opening.start()]}<__heredoc_{key}__{line[opening.end() :]}"
                number = end
            kept.append(line)
            number += 1
        return "\n".join(kept)
