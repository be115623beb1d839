"""The real parser of `mem`, with nothing behind it."""

import typer

from hardwon.cli import app


def _idle(command):
    command.callback = None
    for one in getattr(command, "commands", {}).values():
        _idle(one)
    return command


_MEM = _idle(typer.main.get_command(app))


def parse_mem_in(command):
    """Also the `mem` that another program is to start, as in `codex mcp add hardwon -- mem mcp`."""
    for words in command.calls:
        if "mem" in words:
            _MEM.main(words[words.index("mem") + 1 :], prog_name="mem", standalone_mode=False)
