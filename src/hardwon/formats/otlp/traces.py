"""Sort spans into the runs of projects, and count those that are left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from hardwon.formats.agents.fields import text_at
from hardwon.formats.otlp import genai, openinference
from hardwon.formats.otlp.happenings import Exchange, ToolUse
from hardwon.formats.otlp.records import lacks_content, records_of
from hardwon.formats.otlp.spans import Span
from hardwon.learn.words import digest
from hardwon.model.evidence import Ingest, Record
from hardwon.model.fields import storable
from hardwon.model.problems import InvalidInputError
from hardwon.model.spans import Instrumentation, SpanCount
from hardwon.redaction import redact

_OTHER_KIND = "of other kinds than a tool's, a model's or an agent's"
_NO_IDS = "without a valid trace id and span id"
_BAD_PROJECT = "whose hardwon.project or service.name cannot name a project"


@dataclass
class _Project:
    runs: defaultdict[str, dict[str | None, Record]] = field(default_factory=lambda: defaultdict(dict))
    """The records of each, by their keys."""
    counts: Counter[str] = field(default_factory=Counter)
    left_out_by: Instrumentation | None = None


@dataclass
class Traces:
    project: str | None = None
    """It wins over the one that the spans name."""
    refused: Counter[str] = field(default_factory=Counter)
    """The spans that are not stored, by the reason."""
    _projects: dict[str, _Project | None] = field(default_factory=dict)

    def add(self, spans: Iterable[Span]) -> None:
        for span in spans:
            if not (project := self._project_of(span)):
                self.refused[_BAD_PROJECT] += 1
            elif not (told := _told_by(span)) or not (span.trace_id and span.id):
                self.refused[_NO_IDS if told else _OTHER_KIND] += 1
                project.counts["dropped"] += 1
            else:
                _add(project, span, told)

    def ingests(self) -> Iterator[Ingest]:
        """Whoever talks to a deployed agent may be anyone, so their words teach no lessons."""
        for name, project in self._named():
            for run_id, keyed in project.runs.items():
                records = sorted(keyed.values(), key=lambda record: record.source_position or 0)
                yield Ingest.parse(
                    {"project": name, "source": run_id, "run_id": run_id, "records": records, "no_lessons": True}
                )

    def counts(self) -> list[SpanCount]:
        return [
            SpanCount.parse({"project": name, "left_out_by": project.left_out_by, **project.counts})
            for name, project in self._named()
        ]

    def _named(self) -> Iterator[tuple[str | None, _Project]]:
        return ((name or None, project) for name, project in self._projects.items() if project)

    def _project_of(self, span: Span) -> _Project | None:
        stated = text_at(span.resource, "hardwon.project").strip() or text_at(span.resource, "service.name").strip()
        name = self.project or stated
        if name not in self._projects:
            self._projects[name] = _Project() if _can_name_a_project(name) else None
        return self._projects[name]


def _can_name_a_project(name: str) -> bool:
    try:
        SpanCount.parse({"project": name or None})
    except InvalidInputError:
        return False
    return redact(name) == name


def _told_by(span: Span) -> ToolUse | Exchange | None:
    """Some spans follow both conventions, and have their content in only one."""
    readings = [told for convention in (openinference, genai) if (told := convention.read(span))]
    return max(readings, key=_has_content, default=None)


def _has_content(told: ToolUse | Exchange) -> bool:
    return not lacks_content(told) if isinstance(told, ToolUse) else bool(told.prompt or told.reply)


def _add(project: _Project, span: Span, told: ToolUse | Exchange) -> None:
    project.counts["read"] += 1
    if isinstance(told, ToolUse):
        project.counts["tool_calls"] += 1
        if lacks_content(told):
            project.left_out_by = told.instrumentation
    for record in records_of(span, told):
        project.runs[_run_id(span, told)].setdefault(record.key, record)


def _run_id(span: Span, told: ToolUse | Exchange) -> str:
    """A trace is a run. A tool's span with no parent is a trace of its own, so its conversation stands in."""
    conversation = span.attributes.get(genai.CONVERSATION) or span.attributes.get(openinference.CONVERSATION)
    if conversation and span.is_root and isinstance(told, ToolUse):
        return f"otel:conversation/{digest(storable(str(conversation)))}"
    return f"otel:trace/{span.trace_id}"
