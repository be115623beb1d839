"""Read the values of a file that an OpenTelemetry collector wrote, and tell how a project's spans are doing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hardwon.formats.agents.runs import Skipped
from hardwon.formats.json_values import Broken
from hardwon.formats.otlp import is_export
from hardwon.model.problems import InvalidInputError
from hardwon.model.spans import CONTENT_SETTINGS, SpanCount

if TYPE_CHECKING:
    from hardwon.formats.otlp.traces import Traces


def read_traces(values: Iterable[tuple[str, Any]], overrides: dict[str, str], skipped: Skipped) -> "Traces":
    """A collector appends to its file, so a broken line costs only itself."""
    from hardwon.formats.otlp.spans import spans_in_json
    from hardwon.formats.otlp.traces import Traces

    if {"ingest_id", "run_id"} & overrides.keys():
        raise InvalidInputError("a trace names its own run: leave out --ingest-id and --run-id")
    traces, has_exports = Traces(overrides.get("project")), False
    for place, value in values:
        if isinstance(value, Broken):
            skipped.broken.append(str(value.problem))
        elif not is_export(value):
            skipped.broken.append(f"{place}: it has no `resourceSpans`")
        else:
            try:
                traces.add(spans_in_json(value))
                has_exports = True
            except InvalidInputError as problem:
                skipped.broken.append(f"{place}: {problem}")
    if skipped.broken and not has_exports:
        raise InvalidInputError(skipped.broken[0])
    return traces


def span_advice(count: SpanCount) -> list[str]:
    if count.left_out_by:
        remedy = f"In the agent, {CONTENT_SETTINGS[count.left_out_by]}."
        return ["Tool calls come without their arguments and results, so they teach nothing.", remedy]
    if count.read and not count.tool_calls:
        return ["No tool's span has come. If the agent has tools, instrument its framework, and not only its model."]
    return []
