"""Give an agent of the OpenAI Agents SDK a memory."""

import copy
import inspect
import uuid
import weakref
from typing import Any, TypeVar

from cachetools import LRUCache

from hardwon.client import Memory
from hardwon.formats.agents.invalid_arguments import worded
from hardwon.frameworks.conversation import Conversation, Conversations
from hardwon.frameworks.link import Link
from hardwon.frameworks.steps import Call, read_call
from hardwon.learn.words import digest
from hardwon.model.problems import InvalidInputError, missing_extra

try:
    import agents
    from agents import Agent, AgentHooks, FunctionTool, RunContextWrapper, ToolGuardrailFunctionOutput
    from agents.tool import resolve_function_tool_failure_error_function, set_function_tool_failure_error_function
    from agents.tool_context import ToolContext
    from jsonschema import Draft202012Validator
    from referencing import Registry
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(str(missing_extra("The OpenAI Agents SDK", "openai-agents")), name=error.name) from error

__all__ = ["flush", "with_memory"]

AnyAgent = TypeVar("AnyAgent", bound=Agent[Any])

_CONVERSATIONS = 2000
_INVALID = "Invalid JSON input for tool"
_TIMED_OUT = "Tool '%s' timed out"


def with_memory(
    agent: AnyAgent,
    memory: Memory | None = None,
    *,
    project: str | None = None,
    lessons: bool = False,
    timeout: float = 1,
) -> AnyAgent:
    """Briefs the agent, adds known fixes to failed results, enforces guards, and records the run.

    It changes and returns `agent`. An agent that this one hands off to gets the same memory then.
    Without `memory`, the environment says where it is. With `lessons`, what a person says may become a standing
    instruction. `timeout` is how many seconds the agent waits for an answer.
    """
    if hasattr(agent, "_hardwon"):
        raise InvalidInputError(f"the agent {agent.name!r} has a memory already")
    _Runs(Link(memory, project, lessons=lessons, timeout=timeout)).attach(agent)
    return agent


def flush(agent: Agent[Any], timeout: float = 30) -> bool:
    """Wait until the agent's runs so far are learned. False if they were not in time."""
    if not isinstance(runs := getattr(agent, "_hardwon", None), _Runs):
        raise InvalidInputError(f"the agent {agent.name!r} has no memory: give it to `with_memory` first")
    return runs.conversations.link.flush(timeout)


class _Runs:
    """The SDK names no conversation, so a run continues the one that made the last call in its history."""

    def __init__(self, link: Link) -> None:
        self.conversations = Conversations("openai-agents", link)
        self._names: dict[int, str] = {}
        self._names_by_call: LRUCache[str, str] = LRUCache(_CONVERSATIONS)
        self._errors: weakref.WeakKeyDictionary[object, BaseException] = weakref.WeakKeyDictionary()

    def attach(self, agent: Agent[Any]) -> None:
        """Hooks can change neither a prompt nor a result. A subclass can, for MCP's tools and in clones too."""
        runs, base = self, type(agent)

        async def get_system_prompt(self: Agent[Any], run_context: RunContextWrapper[Any]) -> str | None:
            own = await base.get_system_prompt(self, run_context)
            brief = await runs.find(run_context).before_work(_prompt_in(run_context))
            return "\n\n".join(filter(None, [own, brief])) if brief else own

        async def get_all_tools(self: Agent[Any], run_context: RunContextWrapper[Any]) -> list[agents.Tool]:
            tools = await base.get_all_tools(self, run_context)
            return [runs.watched(tool) if isinstance(tool, FunctionTool) else tool for tool in tools]

        added = {"get_system_prompt": get_system_prompt, "get_all_tools": get_all_tools, "_hardwon": self}
        agent.__class__ = type(base.__name__, (base,), added)
        agent.hooks = _Hooks(self, agent.hooks or AgentHooks())

    def find(self, context: RunContextWrapper[Any]) -> Conversation:
        """All the contexts of one run share its `usage`."""
        if (run := id(context.usage)) in self._names:
            return self.conversations.named(self._names[run])
        items: list[Any] = context.turn_input
        outputs = [item for item in items if item.get("type") == "function_call_output"]
        known = outputs and self._names_by_call.get(_call_key(context, outputs[-1]["call_id"]))
        self._names[run] = known or uuid.uuid4().hex
        weakref.finalize(context.usage, self._names.pop, run, None)
        conversation = self.conversations.named(self._names[run])
        conversation.hear(object(), _prompt_in(context), (str(item["output"]) for item in outputs))
        return conversation

    def watched(self, tool: FunctionTool) -> FunctionTool:
        async def after(data: agents.ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
            return await self._after(data.context, data.output, tool)

        async def on_error(context: RunContextWrapper[Any], error: Exception) -> Any:
            self._errors[context] = error
            told = await _settled(own(context, error)) if own else None
            if told is None and isinstance(context, ToolContext):  # the exception ends the run
                call = read_call(context.tool_name, context.tool_arguments)
                if advice := await self.find(context).after_call(call, _explained(error, call, tool), failed=True):
                    error.add_note(advice)
            return told

        made, own = copy.copy(tool), resolve_function_tool_failure_error_function(tool)
        before = agents.ToolInputGuardrail[Any](self._before, "hardwon")
        made.tool_input_guardrails = [before, *(tool.tool_input_guardrails or [])]
        made.tool_output_guardrails = [
            *(tool.tool_output_guardrails or []),
            agents.ToolOutputGuardrail(after, "hardwon"),
        ]
        if own is not agents.default_tool_error_function:
            set_function_tool_failure_error_function(made, on_error)
        return made

    async def _before(self, data: agents.ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        context = data.context
        conversation = self.find(context)
        self._names_by_call[_call_key(context, context.tool_call_id)] = self._names[id(context.usage)]
        if reason := await conversation.before_call(read_call(context.tool_name, context.tool_arguments)):
            return ToolGuardrailFunctionOutput.reject_content(reason)
        self._listen_for_error(context)
        return ToolGuardrailFunctionOutput.allow()

    def _listen_for_error(self, context: ToolContext[Any]) -> None:
        """By default the SDK makes one fixed sentence of any exception, and only the run's formatter sees more."""
        config, call = context.run_config or agents.RunConfig(), weakref.ref(context)

        async def formatter(args: agents.ToolErrorFormatterArgs[Any]) -> Any:
            if args.error and args.run_context is call():
                self._errors[args.run_context] = args.error
            return await _settled(config.tool_error_formatter(args)) if config.tool_error_formatter else None

        context.run_config = copy.copy(config)
        context.run_config.tool_error_formatter = formatter

    async def _after(
        self, context: ToolContext[Any], output: object, tool: FunctionTool
    ) -> ToolGuardrailFunctionOutput:
        call, error = read_call(context.tool_name, context.tool_arguments), self._errors.pop(context, None)
        failed = error is not None or (isinstance(output, str) and output.startswith(_TIMED_OUT % context.tool_name))
        result = _explained(error, call, tool) if error else output
        may_advise = tool.output_json_schema is None  # a schema leaves no room for advice
        advice = await self.find(context).after_call(call, result, failed=failed, may_advise=may_advise)
        if advice:
            return ToolGuardrailFunctionOutput.reject_content(f"{output}\n\n{advice}")
        return ToolGuardrailFunctionOutput.allow()


class _Hooks(AgentHooks[Any]):
    """The agent's own hooks are still called."""

    def __init__(self, runs: _Runs, own: AgentHooks[Any]) -> None:
        self._runs, self._own = runs, own
        for name in ("on_start", "on_llm_start", "on_tool_start", "on_tool_end"):
            setattr(self, name, getattr(own, name))

    async def on_llm_end(self, context: RunContextWrapper[Any], agent: Any, response: agents.ModelResponse) -> None:
        for item in response.output:
            self._runs.find(context).say(agents.ItemHelpers.extract_last_text(item) or "")
        await self._own.on_llm_end(context, agent, response)

    async def on_handoff(self, context: RunContextWrapper[Any], agent: Any, source: Any) -> None:
        if not hasattr(agent, "_hardwon"):
            self._runs.attach(agent)
        await self._own.on_handoff(context, agent, source)

    async def on_end(self, context: agents.AgentHookContext[Any], agent: Any, output: Any) -> None:
        await self._runs.find(context).after_work()
        await self._own.on_end(context, agent, output)


def _explained(error: BaseException, call: Call, tool: FunctionTool) -> str | BaseException:
    """The SDK does not say which argument it refused, and a fix cannot be matched without that."""
    if not (isinstance(error, agents.ModelBehaviorError) and str(error).startswith(_INVALID)):
        return error
    # An empty registry keeps a schema's references from being fetched.
    validator = Draft202012Validator(tool.params_json_schema, registry=Registry())
    try:
        return worded({"loc": one.path, "msg": one.message} for one in validator.iter_errors(call.arguments)) or error
    except Exception:  # a broken schema must not end the run
        return error


def _prompts_in(context: RunContextWrapper[Any]) -> list[str]:
    items: list[Any] = context.turn_input
    said = (item["content"] for item in items if item.get("role") == "user")
    return [one if isinstance(one, str) else "\n".join(part.get("text", "") for part in one) for one in said]


def _prompt_in(context: RunContextWrapper[Any]) -> str:
    return "".join(_prompts_in(context)[-1:])


def _call_key(context: RunContextWrapper[Any], call_id: str) -> str:
    """Some models number their calls from 0."""
    return digest(call_id, *_prompts_in(context)[:1])


async def _settled(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value
