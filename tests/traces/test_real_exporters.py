"""The real SDK and exporter, with a real instrumentation for each convention, against a real service."""

import asyncio
from contextlib import contextmanager

import pytest
from openinference.instrumentation import TraceConfig
from openinference.instrumentation.langchain import LangChainInstrumentor
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SimpleSpanProcessor
from pydantic_ai.capabilities import Instrumentation
from pydantic_ai.models.instrumented import InstrumentationSettings

from hardwon import Memory
from tests.cli.conftest import Mem
from tests.temporal.waiting import until
from tests.traces.agents import CORRECTING, REPLY, TASK, run_langchain, run_pydantic_ai
from tests.traces.spans import ERROR


@pytest.fixture
def exporting(daemon, monkeypatch):
    url, key = daemon
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", f"{url}/v1/traces")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_HEADERS", f"apikey={key}")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_COMPRESSION", "gzip")
    monkeypatch.setenv("MEMORY_SERVICE_URL", url)
    monkeypatch.setenv("MEMORY_API_KEY", key)

    @contextmanager
    def export(project, processor=BatchSpanProcessor):
        provider = TracerProvider(resource=Resource({"service.name": project}))
        provider.add_span_processor(processor(OTLPSpanExporter()))
        yield provider
        provider.shutdown()

    return export


def with_pydantic_ai(provider, has_content=True, calls=CORRECTING):
    settings = InstrumentationSettings(tracer_provider=provider, include_content=has_content)
    asyncio.run(run_pydantic_ai(calls, capabilities=[Instrumentation(settings)]))


def with_langchain(provider, has_content=True, calls=CORRECTING):
    hiding = TraceConfig(hide_inputs=not has_content, hide_outputs=not has_content)
    LangChainInstrumentor().instrument(tracer_provider=provider, config=hiding)
    try:
        run_langchain(calls)
    finally:
        LangChainInstrumentor().uninstrument()


def learned(memory):
    asyncio.run(until(lambda: not any(memory.status().jobs[state] for state in ("pending", "processing")), 60))
    return memory.fixes().fixes


@pytest.mark.parametrize(
    ("agent", "processor"), [(with_pydantic_ai, BatchSpanProcessor), (with_langchain, SimpleSpanProcessor)]
)
def test_a_traced_run_teaches_its_fix(exporting, agent, processor):
    with exporting(project := f"{agent.__name__}-{processor.__name__}", processor) as provider:
        agent(provider)

    with Memory(project=project) as memory:
        assert len(learned(memory)) == 1
        answer = memory.context(ERROR, tool="create_bucket", command='{"name": "logs", "region": "Europe"}')
        assert "eu-west-1" in answer.tier_1
        texts = [one.content for one in memory.query(entity_type="record").results]
        assert sorted(texts) == sorted([TASK, ERROR, "Created", REPLY])


@pytest.mark.parametrize("agent", [with_pydantic_ai, with_langchain])
def test_refused_arguments_are_worded_as_an_integration_words_them(exporting, agent):
    with exporting(project := f"refused-{agent.__name__}") as provider:
        agent(provider, calls=[{"name": "logs", "zone": "eu-west-1"}, CORRECTING[1]])

    with Memory(project=project) as memory:
        assert len(learned(memory)) == 1
        texts = [one.content for one in memory.query(entity_type="record").results]
        assert any(text.startswith("ValidationError: region: Field required") for text in texts)


def test_a_lone_argument_whose_name_openinference_leaves_out_is_corrected_too(exporting):
    with exporting("lone") as provider:
        with_langchain(provider, calls=[{"region": "Europe"}, {"region": "eu-west-1"}])

    with Memory(project="lone") as memory:
        assert len(learned(memory)) == 1
        assert "eu-west-1" in memory.context(ERROR, tool="create_bucket").tier_1


@pytest.mark.parametrize(
    ("agent", "setting"),
    [(with_pydantic_ai, "include_content=True"), (with_langchain, "OPENINFERENCE_HIDE_INPUTS=false")],
)
def test_the_status_names_the_setting_until_arguments_and_results_come(exporting, agent, setting):
    with exporting(project := f"bare-{agent.__name__}") as provider:
        agent(provider, has_content=False)
    with Memory(project=project) as memory:
        assert learned(memory) == []
    assert setting in Mem()("status").stdout

    with exporting(project) as provider:
        agent(provider)
    assert setting not in Mem()("status").stdout
