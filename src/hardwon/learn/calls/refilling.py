"""Write a fix's call again, with the values of the request that failed now."""

import copy
import re
from typing import Any

from hardwon.learn.calls.values import (
    ABSENT,
    Changed,
    Path,
    arguments_in,
    is_data,
    is_named,
    is_same,
    leaves,
    name_of,
    value_at,
)
from hardwon.learn.commands.tools import call_text, split_call_text
from hardwon.model.occurrences import Argument, CallForm, Symptom

_WORD = re.compile(r"[\w#@](?:[\w.@/-]*\w)?")


def first_call(form: CallForm, learned: Symptom, asked: Symptom) -> str:
    """What only the asker knows is left open."""
    (tool, arguments), now = _parts_of(form.text), arguments_in(asked.command)
    for one in form.arguments:
        value = value_at(now, one.origin) if one.kind == "copied" else ABSENT
        if value is ABSENT and one.kind != "own":
            value = _in_the_error(value_at(arguments, one.path), learned, asked)
        _put(arguments, one.path, _open(one.path) if value is ABSENT else value)
    return call_text(tool, arguments)


def corrected_call(form: CallForm, learned: Symptom, asked: Symptom) -> str:
    """Empty if a change does not fit this call. Without a call, the learned one stands in, with its data left open."""
    (tool, new), old = _parts_of(form.text), arguments_in(learned.command)
    if asked.command and _parts_of(asked.command)[0] != tool:
        return ""
    now = arguments_in(asked.command) if asked.command else _without_data(old, form)
    made = copy.deepcopy(now)
    for one in form.arguments:
        change = Changed(one.path, value_at(old, one.path), value_at(new, one.path))
        if (value := _new_value(one, change, now, learned, asked)) is None or not _put(made, one.path, value[0]):
            return ""
    return "" if made == now and asked.command else call_text(tool, made)


def _new_value(one: Argument, change: Changed, now: Any, learned: Symptom, asked: Symptom) -> tuple[Any] | None:
    value = value_at(now, one.path)
    is_alike = is_same(value, change.old) or not asked.command
    # Among several items, it may be another that is at fault now.
    is_blamed = is_alike or is_named(asked.error, value) or not any(isinstance(part, int) for part in one.path)
    match one.kind:
        case "setting" if is_alike:
            return (change.new,)
        case "dropped" if is_alike or (is_blamed and not is_named(learned.error, change.old)):
            return (ABSENT,)
        case "copied" if (moved := value_at(now, one.origin)) is not ABSENT:
            return (moved,)
        case "respelled" if is_blamed and (respelled := change.respelled(value)) is not None:
            return (respelled,)
        case "named" if is_alike or (is_blamed and is_data(one.path, change.new)):
            named = _in_the_error(change.new, learned, asked)
            return None if named is ABSENT else (named,)
        case "looked up" if is_blamed:
            return (f"<the right {name_of(one.path)} from the result of {one.source}>",)
    return None


def _in_the_error(value: Any, learned: Symptom, asked: Symptom) -> Any:
    """What the new error has in the place in which the old one had this value."""
    then, now = _WORD.findall(learned.error), _WORD.findall(asked.error)
    if len(then) != len(now) or str(value) not in then:
        return value if is_named(asked.error, value) and not is_data((), value) else ABSENT
    word = now[then.index(str(value))]
    if isinstance(value, str):
        return word
    return (float if "." in word else int)(word) if re.fullmatch(r"\d{1,15}(?:\.\d{1,15})?", word) else ABSENT


def _without_data(arguments: dict[str, Any], form: CallForm) -> dict[str, Any]:
    respelled = [one.path for one in form.arguments if one.kind == "respelled"]
    blank = copy.deepcopy(arguments)
    for path, value in leaves(arguments):
        if path not in respelled or is_data(path, value):
            _put(blank, path, _open(path))
    return blank


def _put(arguments: Any, path: Path, value: Any) -> bool:
    holder = value_at(arguments, path[:-1])
    if isinstance(holder, dict) and value is ABSENT:
        holder.pop(path[-1], None)
    elif isinstance(holder, dict) or (isinstance(holder, list) and value_at(holder, path[-1:]) is not ABSENT):
        holder[path[-1]] = value  # type: ignore[index]
    else:
        return False
    return True


def _open(path: Path) -> str:
    return f"<{name_of(path)}>"


def _parts_of(text: str) -> tuple[str, dict[str, Any]]:
    return split_call_text(text) or (text, {})
