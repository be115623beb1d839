"""The formats of agents' logs. The first that recognises a file reads it, so the most general come last."""

from hardwon.formats.agents import (
    atif,
    claude_code,
    codex,
    copilot,
    cursor,
    gemini,
    langchain,
    message_files,
    opencode,
    pydantic_ai,
)

_IN_ORDER = (
    codex.FORMAT,
    gemini.FORMAT,
    copilot.FORMAT,
    opencode.FORMAT,
    claude_code.FORMAT,
    cursor.FORMAT,
    atif.FORMAT,
    langchain.FORMAT,
    pydantic_ai.FORMAT,
    message_files.OPENAI,
    message_files.ANTHROPIC,
)
LOG_FORMATS = {format.name: format for format in _IN_ORDER}
