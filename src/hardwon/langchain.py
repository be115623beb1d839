"""Middleware that gives a LangChain or LangGraph agent a memory."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeVar

from hardwon.client import Memory
from hardwon.frameworks.asking import Answer
from hardwon.frameworks.conversation import Conversation, Conversations
from hardwon.frameworks.link import Link
from hardwon.frameworks.steps import Call
from hardwon.learn.words import digest
from hardwon.model.problems import missing_extra

try:
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
    from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage
    from langgraph.errors import GraphBubbleUp
    from langgraph.prebuilt.tool_node import ToolCallRequest
    from langgraph.runtime import ExecutionInfo
    from langgraph.types import Command
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(str(missing_extra("LangChain", "langchain")), name=error.name) from error

__all__ = ["MemoryMiddleware"]

_Result = ToolMessage | Command[Any]
_Sent = TypeVar("_Sent")


class MemoryMiddleware(AgentMiddleware[Any, Any, Any]):
    """Briefs the agent, adds known fixes to failed results, enforces guards, and records the run.

    Without `memory`, the environment says where it is. With `lessons`, what a person says may become a standing
    instruction. `timeout` is how many seconds the agent waits for an answer.
    """

    def __init__(
        self, memory: Memory | None = None, *, project: str | None = None, lessons: bool = False, timeout: float = 1
    ) -> None:
        super().__init__()
        self._conversations = Conversations("langchain", Link(memory, project, lessons=lessons, timeout=timeout))

    def flush(self, timeout: float = 30) -> bool:
        """Wait until the runs so far are learned. False if they were not in time."""
        return self._conversations.link.flush(timeout)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        conversation, brief = self._before_model(request)
        brief.wait()
        response = handler(_briefed(request, conversation))
        _after_model(response, conversation).wait()
        return response

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        conversation, brief = self._before_model(request)
        await brief
        response = await handler(_briefed(request, conversation))
        await _after_model(response, conversation)
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Result]) -> _Result:
        conversation, call = self._before_tool(request)
        if reason := conversation.before_call(call).wait():
            return _refusal(request, reason)
        try:
            result = handler(request)
        except GraphBubbleUp:
            raise
        except Exception as error:
            _keep(conversation.after_call(call, error, failed=True).wait(), request, conversation, error)
            raise
        return _advised(result, _after_tool(result, request, conversation, call).wait())

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Result]]
    ) -> _Result:
        conversation, call = self._before_tool(request)
        if reason := await conversation.before_call(call):
            return _refusal(request, reason)
        try:
            result = await handler(request)
        except GraphBubbleUp:
            raise
        except Exception as error:
            _keep(await conversation.after_call(call, error, failed=True), request, conversation, error)
            raise
        return _advised(result, await _after_tool(result, request, conversation, call))

    def _before_model(self, request: ModelRequest[Any]) -> tuple[Conversation, Answer]:
        conversation, prompt = self._find(request.state, request.runtime.execution_info)
        return conversation, conversation.before_work(prompt)

    def _before_tool(self, request: ToolCallRequest) -> tuple[Conversation, Call]:
        conversation, _ = self._find(request.state, request.runtime.execution_info)
        return conversation, Call(request.tool_call["name"], request.tool_call["args"])

    def _find(self, state: Any, info: ExecutionInfo | None) -> tuple[Conversation, str]:
        """And its latest prompt. A subagent shares the thread, so the first message names a conversation too."""
        messages = _messages_in(state)
        opening = (one.id or one.text for one in messages[:1] if isinstance(one, BaseMessage))
        conversation = self._conversations.named(digest(str(info and info.thread_id), *opening))
        if not (said := next((one for one in reversed(messages) if getattr(one, "type", "") == "human"), None)):
            return conversation, ""
        results = (one.text for one in messages if isinstance(one, ToolMessage))
        conversation.hear(said.id or said.text, str(said.text), results)
        return conversation, str(said.text)


def _messages_in(state: Any) -> Sequence[Any]:
    """A graph's state is a mapping, an object, or the messages themselves."""
    held = state.get("messages", ()) if isinstance(state, Mapping) else getattr(state, "messages", state)
    return held if isinstance(held, list | tuple) else ()


def _briefed(request: ModelRequest[Any], conversation: Conversation) -> ModelRequest[Any]:
    if conversation.untold:
        request = request.override(
            messages=[
                _advised(one, conversation.untold.get(one.tool_call_id, "")) if isinstance(one, ToolMessage) else one
                for one in request.messages
            ]
        )
    if not conversation.brief:
        return request
    return request.override(system_message=_advised(request.system_message or SystemMessage(""), conversation.brief))


def _after_model(response: ModelResponse[Any], conversation: Conversation) -> Answer:
    replies = [one for one in response.result if isinstance(one, AIMessage)]
    for reply in replies:
        conversation.say(str(reply.text))
    goes_on = any(reply.tool_calls for reply in replies) and response.structured_response is None
    return Answer() if goes_on else conversation.after_work()


def _after_tool(result: _Result, request: ToolCallRequest, conversation: Conversation, call: Call) -> Answer:
    conversation.untold.pop(request.tool_call["id"] or "", None)  # other middleware has tried it again
    if isinstance(result, ToolMessage):
        return conversation.after_call(call, str(result.text), failed=result.status == "error")
    sent = [one for one in _messages_in(getattr(result, "update", ())) if isinstance(one, ToolMessage)]
    failed = any(one.status == "error" for one in sent)
    return conversation.after_call(call, "\n".join(one.text for one in sent), failed=failed, may_advise=False)


def _keep(advice: str, request: ToolCallRequest, conversation: Conversation, error: Exception) -> None:
    """The exception either ends the run, or other middleware makes a result of it."""
    if advice:
        conversation.untold[request.tool_call["id"] or ""] = advice
        error.add_note(advice)


def _refusal(request: ToolCallRequest, reason: str) -> ToolMessage:
    return ToolMessage(reason, tool_call_id=request.tool_call["id"], name=request.tool_call["name"], status="error")


def _advised(message: _Sent, advice: str) -> _Sent:
    if not advice or not isinstance(message, BaseMessage) or advice in message.text:
        return message
    if isinstance(message.content, str):
        return message.model_copy(update={"content": f"{message.content}\n\n{advice}".lstrip("\n")})
    return message.model_copy(update={"content": [*message.content, {"type": "text", "text": advice}]})
