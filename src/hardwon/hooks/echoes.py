"""Handle an event once, though it comes through two settings: two agents', or the user's and a repository's."""

import time
from collections import Counter

from hardwon.advising.checksums import checksum
from hardwon.hooks.events import Event
from hardwon.hooks.folder import hooks_folder, locked

_SECONDS = 60
"""An agent may run one hook after the other."""


def is_echo(event: Event, route: str) -> bool:
    """Events have no ids, and the same one may really happen twice. It is new if its route is ahead of the others."""
    facts = event.moment, event.prompt, event.call.command, *event.call.files, event.step.output if event.step else ""
    mark, route, now = checksum(*facts), checksum(route), int(time.time())
    with locked(file := hooks_folder() / "shown" / f"events-{checksum(event.conversation)}"):
        lines = map(str.split, file.read_text(encoding="ascii", errors="ignore").splitlines())
        recent = [line for line in lines if len(line) == 3 and line[0] >= str(now - _SECONDS)]
        file.write_text("\n".join(map(" ".join, [*recent, [str(now), mark, route]])), encoding="ascii")
    counts = Counter(by for _, of, by in recent if of == mark)
    return counts[route] < max(counts.values(), default=0)
