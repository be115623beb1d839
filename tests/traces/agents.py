"""Real agents with scripted models, which call one tool with each of the given arguments."""

from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import ToolException, tool
from pydantic_ai import Agent, ModelRetry
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from tests.traces.spans import ERROR

TASK = "Make a bucket for the logs"
REPLY = "The bucket is there."
CORRECTING = [{"name": "logs", "region": "Europe"}, {"name": "logs", "region": "eu-west-1"}]


def run_pydantic_ai(calls=CORRECTING, **options):
    parts = iter([*(ToolCallPart("create_bucket", arguments) for arguments in calls), TextPart(REPLY)])
    agent = Agent(FunctionModel(lambda *_: ModelResponse([next(parts)])), retries=3, **options)

    @agent.tool_plain
    def create_bucket(name: str, region: str):
        if region == "Europe":
            raise ModelRetry(ERROR)
        return "Created"

    return agent.run(TASK)


class _Scripted(GenericFakeChatModel):
    def bind_tools(self, *_, **__):
        return self


def run_langchain(calls=CORRECTING):
    @tool
    def create_bucket(region: str, name: str = "logs"):
        """Create a bucket."""
        if region == "Europe":
            raise ToolException(ERROR)
        return "Created"

    create_bucket.handle_tool_error = True
    asks = [{"name": "create_bucket", "args": one, "id": f"call-{index}"} for index, one in enumerate(calls)]
    model = _Scripted(messages=iter([*(AIMessage("", tool_calls=[ask]) for ask in asks), AIMessage(REPLY)]))
    return create_agent(model, [create_bucket]).invoke({"messages": [("user", TASK)]})
