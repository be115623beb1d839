"""Read trajectories in the Agent Trajectory Interchange Format."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import instant, text_at
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import objects_in, text_of
from hardwon.formats.agents.runs import LoggedRun, Skipped, fingerprint
from hardwon.model.problems import InvalidInputError

_ROLES = {"system": "system", "user": "user", "agent": "assistant"}


def is_atif(value: Mapping[str, Any]) -> bool:
    return str(value.get("schema_version")).upper().startswith("ATIF")


def read_atif(values: Iterable[tuple[str, Any]], skipped: Skipped, _path: Path | None) -> Iterator[LoggedRun]:
    for place, value in values:
        if not isinstance(value, dict) or not isinstance(value.get("steps"), list):
            raise InvalidInputError(f"{place}: expected an ATIF trajectory, with a list of steps")
        for trajectory in [value, *objects_in(value.get("subagent_trajectories"))]:
            conversation = Conversation()
            for index, step in enumerate(objects_in(trajectory.get("steps"))):
                _add_step(conversation, step, f"{place}: steps[{index}]")
            yield LoggedRun(_run_id(trajectory, conversation), conversation.records)


def _run_id(trajectory: Mapping[str, Any], conversation: Conversation) -> str:
    """Session ids are often placeholders. With the time of its start one tells a run, even as that grows."""
    start = conversation.records[0].timestamp if conversation.records else None
    name = trajectory.get("trajectory_id") or trajectory.get("session_id")
    if name and start:
        return f"atif:{str(name)[:150]}:{start:%Y%m%dT%H%M%S.%f}:{fingerprint(conversation.records[:1])[:8]}"
    return f"atif:{fingerprint(conversation.records)}"


def _add_step(conversation: Conversation, step: Mapping[str, Any], place: str) -> None:
    if not (role := _ROLES.get(str(step.get("source")).strip().lower())):
        raise InvalidInputError(f"{place}: source: expected one of {', '.join(_ROLES)}")
    conversation.timestamp = instant(text_at(step, "timestamp"))
    message, calls = text_of(step.get("message")), objects_in(step.get("tool_calls"))
    results = [result for seen in objects_in(step.get("observation")) for result in objects_in(seen.get("results"))]
    if role == "assistant" and results and not calls and "<function=" in message:
        message, _, written = message.partition("<function=")
        calls = [_written_call(written)]
    conversation.say(role, message)
    for call in _as_typed(calls) if len(results) == 1 and not results[0].get("source_call_id") else calls:
        conversation.call(call.get("tool_call_id"), call.get("function_name"), call.get("arguments"))
    for result in results:
        conversation.answer(result.get("source_call_id"), text_of(result.get("content")))
    conversation.abandon_calls()


def _written_call(text: str) -> Mapping[str, Any]:
    """A model without function calling writes `<function=name><parameter=key>value</parameter>`."""
    name, _, rest = text.partition(">")
    pairs = (part.partition("</parameter>")[0].partition(">") for part in rest.split("<parameter=")[1:])
    return {"function_name": name, "arguments": {key: value for key, _, value in pairs}}


def _as_typed(calls: list[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Terminus types several commands, and then looks at the screen once."""
    typed = [text_of(one.get("keystrokes")) for call in calls for one in objects_in(call.get("arguments"))]
    return [{**calls[0], "arguments": {"keystrokes": "".join(typed)}}] if any(typed) else calls


FORMAT = LogFormat("atif", is_atif, read_atif)
