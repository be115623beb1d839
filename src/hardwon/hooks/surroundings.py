"""What hooks say of a task's surroundings: earlier work, likely files, commands, and files that change together."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hardwon.advising.advice import Advice, marked
from hardwon.advising.checksums import checksum
from hardwon.checkouts.folders import file_in, root_of
from hardwon.hooks import edits
from hardwon.hooks.asking import Asker
from hardwon.hooks.workplace import Place
from hardwon.repositories import project_of

PARTS = {"commands": "is_told", "files": "is_likely", "earlier_work": "is_close"}
"""Each part of a brief, and the flag of its entries that are volunteered."""

_STATES = {"answered": "looked into", "unfinished": "left unfinished", "reverted": "done, and then reverted"}
_MOST_COMPANIONS = 3
_MOST_ASKED = 5


def volunteered(brief: dict[str, Any], *, is_first_prompt: bool) -> dict[str, Any]:
    """Without what is only listed. After the first prompt, the agent knows its place better than a guess does."""
    told = {part: [one for one in brief.get(part, []) if one.get(flag)] for part, flag in PARTS.items()}
    return brief | told | ({} if is_first_prompt else {"files": []})


def in_brief(brief: dict[str, Any]) -> Iterator[Advice]:
    """The short pieces first, so that a budget that runs out costs an account."""
    yield from _of_commands(brief["commands"])
    if files := [one["path"] for one in brief["files"] if one["is_likely"]]:
        text = marked("Where the work probably is (a guess from earlier tasks, best first):", "\n".join(files))
        yield Advice("files", text, ("likely files",))
    yield from map(_of_work, brief["earlier_work"])


def after_edit(paths: list[str], place: Place) -> list[Advice]:
    """Only a file's first edit in a conversation is asked about. One patch can edit many."""
    files = [Path(os.path.realpath(Path(place.cwd, path))) for path in paths]
    new = [file for file in files if not edits.has_edited(place.conversation, str(file))]
    for file in new:
        edits.note_edit(place.conversation, str(file))
    return [one for file in new[:_MOST_ASKED] for one in _missed_companions(file, place)][:_MOST_COMPANIONS]


def _missed_companions(file: Path, place: Place) -> list[Advice]:
    if not (project_of(place.cwd) and (root := root_of(file.parent)) and place.holds(str(root))):
        return []
    found = Asker().ask("companions", path=file.relative_to(root).as_posix(), project=place.project)
    likely = [(one, other) for one in found["files"] if one["is_likely"] and (other := file_in(root, one["path"]))]
    missed = [
        one for one, other in likely if os.path.lexists(other) and not edits.has_edited(place.conversation, str(other))
    ]
    return [_of_companion(one, found) for one in missed]


def _of_commands(commands: list[dict[str, Any]]) -> Iterator[Advice]:
    for purpose in dict.fromkeys(one["purpose"] for one in commands):
        forms = (
            f"`{one['command']}`" + f" in `{one['folder']}`" * (one["folder"] != ".")
            for one in commands
            if one["purpose"] == purpose
        )
        yield Advice(
            "command", marked(f"What has passed here for {purpose}: {'; '.join(forms)}", ""), (f"to {purpose}",)
        )


def _of_work(work: dict[str, Any]) -> Advice:
    id, state = work["id"], _STATES.get(work["state"], work["state"])
    heading = f"Earlier work of {work['timestamp'][:10]} ({state}), an account to read and not steps to repeat:"
    changed = f"Changed {', '.join(work['files'])}." if work["files"] else ""
    lines = f"Asked: {work['request']}", work["conclusion"], changed, work.get("warning"), f"The rest: mem show {id}"
    return Advice("work", marked(heading, "\n".join(filter(None, lines))), (id,), id)


def _of_companion(companion: dict[str, Any], of: dict[str, Any]) -> Advice:
    record = f"{companion['together']} of the last {of['changes']} changes to {of['path']}"
    text = marked(f"{record} also changed {companion['path']}. See whether this one should.", "")
    return Advice("files", text, (checksum("companion", companion["path"]),))
