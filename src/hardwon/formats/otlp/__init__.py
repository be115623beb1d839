"""OpenTelemetry's traces, as runs. Nothing here loads protobuf until there are spans to read."""

_SIGNALS = ("resourceSpans", "resource_spans", "resourceLogs", "resourceMetrics")


def is_export(value: object) -> bool:
    """Whether it is what an exporter sends at once, which a collector writes as one line."""
    return isinstance(value, dict) and any(signal in value for signal in _SIGNALS)
