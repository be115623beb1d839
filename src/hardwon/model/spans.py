"""How many of OpenTelemetry's spans came in, and whether they held what learning needs."""

from typing import Annotated, Literal

from pydantic import Field

from hardwon.model import limits
from hardwon.model.fields import Name, Request

Instrumentation = Literal["genai", "openinference", "pydantic-ai"]
_Count = Annotated[int, Field(ge=0, lt=2**40)]

CONTENT_SETTINGS: dict[Instrumentation, str] = {
    "genai": "set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY (`true` in older instrumentations), "
    "or record gen_ai.tool.call.arguments and gen_ai.tool.call.result yourself",
    "openinference": "set OPENINFERENCE_HIDE_INPUTS=false and OPENINFERENCE_HIDE_OUTPUTS=false, "
    "or record input.value and output.value yourself",
    "pydantic-ai": "pass InstrumentationSettings(include_content=True) to Pydantic AI",
}
"""What makes each instrumentation send a tool's arguments and results."""


class SpanCount(Request):
    """Of one project. A span that was sent twice counts twice."""

    project: Name | None = None
    read: _Count = 0
    dropped: _Count = 0
    """Those of other kinds than a tool's, a model's or an agent's, and those without ids."""
    tool_calls: _Count = 0
    """Among those that were read."""
    left_out_by: Instrumentation | None = None
    """It sent the latest tool calls without their arguments and results."""


class SpanCounts(Request):
    counts: list[SpanCount] = Field(default=[], max_length=limits.MAX_INGESTS_PER_BATCH, fail_fast=True)
