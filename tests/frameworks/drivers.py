"""Run each real framework with a scripted model.

A script has an entry for each reply: a call, a list of calls side by side, or a text. "Done." ends it.
"""

import asyncio
import json
import os
import uuid
from functools import wraps
from typing import NamedTuple

os.environ.update(OPENAI_AGENTS_DISABLE_TRACING="1", LANGSMITH_TRACING="false", LANGSMITH_TRACING_V2="false")
os.environ.update(LANGCHAIN_TRACING_V2="false", PYDANTIC_AI_NO_BANNER="1")

import agents
import pydantic_ai
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langchain.agents.middleware import ToolErrorMiddleware
from langchain_core.language_models.fake_chat_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

from hardwon import openai_agents
from hardwon.langchain import MemoryMiddleware
from hardwon.pydantic_ai import MemoryCapability

INSTRUCTIONS = "You work in a shop."


class Seen(NamedTuple):
    """What the model's last request held."""

    system: str
    results: list[str]


def calls_in(reply):
    return [(uuid.uuid4().hex, *call) for call in (reply if isinstance(reply, list) else [reply])]


class ChatModel(FakeMessagesListChatModel):
    responses: list = []
    requests: list = []

    def enqueue(self, script):
        for reply in script:
            calls = [] if isinstance(reply, str) else [{"id": i, "name": n, "args": a} for i, n, a in calls_in(reply)]
            self.responses.append(AIMessage("" if calls else reply, tool_calls=calls))
        self.i = len(self.responses) - len(script)
        return self

    def bind_tools(self, tools, **_):
        return self

    def _generate(self, messages, *args, **kwargs):
        self.requests.append(messages)
        return super()._generate(messages, *args, **kwargs)

    @property
    def seen(self):
        last = self.requests[-1]
        return Seen(last[0].text, [one.text for one in last if one.type == "tool"])


class LangChain:
    def __init__(self, tools, memory=None, *, remembers=True, **options):
        self.model, middleware = ChatModel(), MemoryMiddleware(memory, **options)
        self.flush = middleware.flush
        chain = [ToolErrorMiddleware(lambda *_: "The tool failed."), *[middleware] * remembers]
        self.agent = create_agent(self.model, tools, system_prompt=INSTRUCTIONS, middleware=chain)
        self.history = []

    def run(self, prompt, *script, mode="sync", goes_on=False):
        self.model.enqueue([*script, "Done."])
        given = {"messages": [*(self.history if goes_on else []), ("user", prompt)]}
        if mode == "sync":
            state = self.agent.invoke(given)
        elif mode == "async":
            state = asyncio.run(self.agent.ainvoke(given))
        else:
            *_, state = self.agent.stream(given, stream_mode="values")
        self.history = state["messages"]
        return self.model.seen


def steps_of(script):
    return [
        [assistant_message(reply)]
        if isinstance(reply, str)
        else [function_call(name, arguments, call_id=id) for id, name, arguments in calls_in(reply)]
        for reply in script
    ]


def seen_by(model):
    last = model.last_call
    return Seen(last.system_instructions, [one["output"] for one in last.input if "output" in one])


class OpenAIAgents:
    def __init__(self, tools, memory=None, *, remembers=True, **options):
        self.model = ScriptedModel()
        tools = [agents.function_tool(tool) for tool in tools]
        self.agent = agents.Agent("shop", instructions=INSTRUCTIONS, model=self.model, tools=tools)
        if remembers:
            openai_agents.with_memory(self.agent, memory, **options)
        self.history = []

    def flush(self, timeout=30):
        return openai_agents.flush(self.agent, timeout)

    def run(self, prompt, *script, mode="sync", goes_on=False):
        self.model.extend(steps_of([*script, "Done."]))
        given = [*self.history, {"role": "user", "content": prompt}] if goes_on else prompt
        if mode == "sync":
            with asyncio.Runner() as loop:  # `run_sync` leaves its own loop open
                loop.get_loop()
                result = agents.Runner.run_sync(self.agent, given, max_turns=100)
        else:
            result = asyncio.run(agents.Runner.run(self.agent, given) if mode == "async" else self._stream(given))
        self.history = result.to_input_list()
        return seen_by(self.model)

    async def _stream(self, given):
        result = agents.Runner.run_streamed(self.agent, given)
        async for _ in result.stream_events():
            pass
        return result


class Replies:
    """For Pydantic AI's `FunctionModel`."""

    def __init__(self, *script):
        self.script, self.seen = list(script), None
        self.model = FunctionModel(self.reply, stream_function=self.stream)

    def reply(self, messages, info):
        results = [part for one in messages for part in one.parts if isinstance(part, ToolReturnPart)]
        self.seen = Seen(info.instructions, [part.model_response_str(wrap_if_error=False) for part in results])
        if isinstance(reply := self.script.pop(0), str):
            return ModelResponse([TextPart(reply)])
        return ModelResponse([ToolCallPart(name, json.dumps(arguments), id) for id, name, arguments in calls_in(reply)])

    async def stream(self, messages, info):
        for at, part in enumerate(self.reply(messages, info).parts):
            is_text = isinstance(part, TextPart)
            yield (
                part.content
                if is_text
                else {at: DeltaToolCall(part.tool_name, part.args, tool_call_id=part.tool_call_id)}
            )


def retried(tool):
    @wraps(tool)
    def call(*args, **kwargs):
        try:
            return tool(*args, **kwargs)
        except (ValueError, LookupError) as error:
            raise pydantic_ai.ModelRetry(f"{type(error).__name__}: {error}") from error

    return call


class PydanticAI:
    def __init__(self, tools, memory=None, *, remembers=True, **options):
        self.replies, capability = Replies(), MemoryCapability(memory, **options)
        self.flush = capability.flush
        self.agent = pydantic_ai.Agent(
            self.replies.model,
            instructions=INSTRUCTIONS,
            tools=[*map(retried, tools)],
            capabilities=[capability] * remembers,
            retries=9,
        )
        self.history = []

    def run(self, prompt, *script, mode="sync", goes_on=False):
        self.replies.script += [*script, "Done."]
        history = self.history if goes_on else None
        if mode == "sync":
            with asyncio.Runner() as loop:
                loop.get_loop()
                result = self.agent.run_sync(prompt, message_history=history)
        else:
            result = asyncio.run((self.agent.run if mode == "async" else self._stream)(prompt, message_history=history))
        self.history = result.all_messages()
        return self.replies.seen

    async def _stream(self, prompt, **options):
        async with self.agent.run_stream(prompt, **options) as result:
            await result.get_output()
        return result


DRIVERS = [LangChain, OpenAIAgents, PydanticAI]
