"""Read the calls of agents' editing tools."""

import re
from typing import Any

from hardwon.learn.commands.call import Call, Edit, Effect
from hardwon.learn.words import is_file
from hardwon.programs import known

_PATH_KEYS = ("file_path", "path", "filename", "file", "target_file", "notebook_path")
_BEFORE_KEYS = ("old_string", "old_str", "old_text", "old", "search")
_AFTER_KEYS = ("new_string", "new_str", "new_text", "new", "replace", "content", "file_text", "new_source", "text")
_BEFORE_MARK = re.compile(r"^(?:<<<BEFORE_EDIT>>>|<{5,9} SEARCH)\n?", re.MULTILINE)
_AFTER_MARK = re.compile(r"^(?:<<<AFTER_EDIT>>>|={7})$", re.MULTILINE)
_PATCHED_FILE = re.compile(r"^(?:\*\*\* (?:Update|Add) File: |\+\+\+ (?:b/)?)(\S+)", re.MULTILINE)


def read_edit(tool: str, command: str, arguments: dict[str, Any] | None) -> Call | None:
    if not tool and arguments and _first(arguments, _PATH_KEYS) and _first(arguments, _BEFORE_KEYS + _AFTER_KEYS):
        tool = "edit"
    if known().tools.get(tool) != "editor":
        return None
    if arguments is not None and arguments.get("command") == "view":
        return Call("api", command, tool, Effect.VIEW)
    edit = _from_text(command) if arguments is None else _from_arguments(arguments)
    patched = _PATCHED_FILE.findall(command) if arguments is None else []
    writes = tuple(dict.fromkeys(patched or filter(None, [edit.path])))
    return Call("edit", command, tool, Effect.CHANGE, writes=writes, body=f"{edit.before}\n{edit.after}", edit=edit)


def _from_arguments(arguments: dict[str, Any]) -> Edit:
    listed = arguments.get("edits")
    edits = [edit for edit in listed if isinstance(edit, dict)] if isinstance(listed, list) else [arguments]
    path = _first(arguments, _PATH_KEYS)
    if not path and (patch := _first(arguments, ("input", "patch", "diff"))):
        return _from_text(patch)
    before = "\n".join(_first(edit, _BEFORE_KEYS) for edit in edits)
    return Edit(path, before, "\n".join(_first(edit, _AFTER_KEYS) for edit in edits), len(edits))


def _first(arguments: dict[str, Any], keys: tuple[str, ...]) -> str:
    found: str = next((arguments[key] for key in keys if isinstance(arguments.get(key), str)), "")
    return found.encode(errors="replace").decode()


def _from_text(command: str) -> Edit:
    if patched := _PATCHED_FILE.search(command):
        lines = [line for line in command.split("\n") if not line.startswith(("+++", "---"))]
        before, after = ("\n".join(line[1:] for line in lines if line.startswith(sign)) for sign in "-+")
        return Edit(patched[1], before, after)
    header, _, rest = command.partition("\n")
    path = next((word for word in header.split() if is_file(word)), "")
    blocks = [_AFTER_MARK.split(block, maxsplit=1) for block in _BEFORE_MARK.split(rest)[1:]]
    if not blocks:
        return Edit(path, "", rest.removesuffix("end_of_edit"))
    after = "".join(block[-1].partition(">>>>>>> REPLACE")[0] for block in blocks)
    return Edit(path, "".join(block[0] for block in blocks), after, len(blocks))
