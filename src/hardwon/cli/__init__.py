"""The `mem` command. Each command parses, calls one use case and renders."""

import io
import logging
import sys

import typer

from hardwon.cli import (
    agents,
    briefs,
    chat,
    commands,
    curate,
    distill,
    explain,
    guards,
    ingest,
    keys,
    knowledge,
    lessons,
    places,
    projects,
    recall,
    replay,
    review,
    serve,
    setup,
    status,
    temporal,
    upkeep,
)
from hardwon.cli.parsing import Command, Commands

app = typer.Typer(
    cls=Commands,
    help="Memory for AI agents: an error solved once is never solved from scratch again.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, functions in {
    "Set up": (setup.init, setup.doctor),
    "Teach": (ingest.ingest, curate.add_fix, curate.outcome),
    "Ask": (recall.context, recall.query, recall.fixes, recall.errors, recall.show, explain.explain, replay.replay),
    "Curate": (curate.edit, curate.forget),
    "Operate": (serve.serve, serve.worker, status.status, ingest.retry),
    "Keep": (upkeep.export, upkeep.import_, upkeep.backup, upkeep.reindex, upkeep.redact),
}.items():
    for command in functions:
        app.command(command.__name__.strip("_").replace("_", "-"), cls=Command, rich_help_panel=panel)(command)
app.add_typer(keys.app, name="keys", rich_help_panel="Operate")
for group in (briefs, commands, places, knowledge, lessons, distill, review, guards, projects, agents, temporal, chat):
    app.add_typer(group.app)
app.callback()(serve.common_options)


def main() -> None:
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # stored text may not fit the terminal's encoding
    app(prog_name="mem")
