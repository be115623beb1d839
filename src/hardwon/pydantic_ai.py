"""A capability that gives a Pydantic AI agent a memory."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from hardwon.client import Memory
from hardwon.formats.agents.invalid_arguments import worded
from hardwon.frameworks.conversation import Conversation, Conversations
from hardwon.frameworks.link import Link
from hardwon.frameworks.steps import read_call
from hardwon.learn.words import digest
from hardwon.model.problems import missing_extra

try:
    from pydantic_ai import AgentRunResult, RunContext, exceptions
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.messages import ModelResponse, ToolCallPart, ToolReturn, ToolReturnPart
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(str(missing_extra("Pydantic AI", "pydantic-ai")), name=error.name) from error

__all__ = ["MemoryCapability"]

_NO_FAILURES = (exceptions.CallDeferred, exceptions.ApprovalRequired, exceptions.SkipToolExecution)


class MemoryCapability(AbstractCapability[Any]):
    """Briefs the agent, adds known fixes to failed results, enforces guards, and records the run.

    Without `memory`, the environment says where it is. With `lessons`, what a person says may become a standing
    instruction. `timeout` is how many seconds the agent waits for an answer.
    """

    def __init__(
        self, memory: Memory | None = None, *, project: str | None = None, lessons: bool = False, timeout: float = 1
    ) -> None:
        self._conversations = Conversations("pydantic-ai", Link(memory, project, lessons=lessons, timeout=timeout))

    def flush(self, timeout: float = 30) -> bool:
        """Wait until the runs so far are learned. False if they were not in time."""
        return self._conversations.link.flush(timeout)

    def get_instructions(self) -> Callable[[RunContext[Any]], Awaitable[str]]:
        return self._brief

    async def wrap_run(
        self, ctx: RunContext[Any], *, handler: Callable[[], Awaitable[AgentRunResult[Any]]]
    ) -> AgentRunResult[Any]:
        conversation = self._find(ctx)
        try:
            result = await handler()
        except Exception:
            await conversation.after_work()
            raise
        await conversation.after_work()
        return result

    async def after_model_request(
        self, ctx: RunContext[Any], *, request_context: object, response: ModelResponse
    ) -> ModelResponse:
        self._find(ctx).say(response.text or "")
        return response

    async def wrap_tool_validate(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: object, args: Any, handler: Callable[[Any], Any]
    ) -> Any:
        try:
            return await handler(args)
        except (ValidationError, exceptions.ModelRetry, exceptions.ToolFailed) as error:
            raise await self._advised(error, ctx, call) from error.__cause__

    async def wrap_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: object, args: Any, handler: Callable[[Any], Any]
    ) -> Any:
        conversation, made = self._find(ctx), read_call(call.tool_name, call.args)
        if reason := await conversation.before_call(made):
            raise exceptions.ToolFailed(reason)
        try:
            result = await handler(args)
        except _NO_FAILURES:
            raise
        except Exception as error:
            raise await self._advised(error, ctx, call) from error.__cause__
        value = result.return_value if isinstance(result, ToolReturn) else result
        if not (advice := await conversation.after_call(made, value)):
            return result
        advised = f"{value}\n\n{advice}" if isinstance(value, str) else [value, advice]
        return replace(result, return_value=advised) if isinstance(result, ToolReturn) else advised

    async def _brief(self, ctx: RunContext[Any]) -> str:
        return await self._find(ctx).before_work(_prompt_of(ctx))

    async def _advised(self, error: Exception, ctx: RunContext[Any], call: ToolCallPart) -> Exception:
        """The exception to raise in its place."""
        made = read_call(call.tool_name, call.args)
        if not (advice := await self._find(ctx).after_call(made, _told_by(error), failed=True)):
            return error
        part = getattr(error, "tool_retry", None) or getattr(error, "tool_failed", None)
        if isinstance(part, ToolReturnPart):
            part.content = f"{part.model_response_str(wrap_if_error=False)}\n\n{advice}"
        elif isinstance(error, ValidationError | exceptions.ModelRetry):
            return exceptions.ModelRetry(f"{_told_by(error)}\n\n{advice}")
        elif isinstance(error, exceptions.ToolFailed):
            return exceptions.ToolFailed(f"{error}\n\n{advice}")
        else:
            error.add_note(advice)
        return error

    def _find(self, ctx: RunContext[Any]) -> Conversation:
        conversation = self._conversations.named(digest(str(ctx.conversation_id or ctx.run_id)))
        parts = (part for message in ctx.messages for part in message.parts)
        results = (str(part.content) for part in parts if isinstance(part, ToolReturnPart))
        conversation.hear(ctx.run_id, _prompt_of(ctx), results)
        return conversation


def _prompt_of(ctx: RunContext[Any]) -> str:
    pieces = [ctx.prompt] if isinstance(ctx.prompt, str) else ctx.prompt or []
    return "\n".join(piece for piece in pieces if isinstance(piece, str))


def _told_by(error: BaseException) -> str | BaseException:
    """The tool's own words or exception, without the framework's wrapping."""
    if isinstance(error, exceptions.ToolRetriesExceeded) and error.__cause__:
        return _told_by(error.__cause__)
    if isinstance(error, ValidationError):
        return worded(error.errors())
    wrappers = exceptions.ModelRetry, exceptions.ToolFailed, exceptions.ToolRetryError, exceptions.ToolFailedError
    return str(error) if isinstance(error, wrappers) else error
