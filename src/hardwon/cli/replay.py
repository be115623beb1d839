"""The command that shows what the memory would have done for past runs."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from hardwon.cli.options import AsJson
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.progress import progress_bars
from hardwon.cli.uploads import Uploader, checked_overrides
from hardwon.client import Memory
from hardwon.formats.files import files_in
from hardwon.importing import ImportOptions
from hardwon.model.problems import InvalidInputError, TooLargeError
from hardwon.settings import Settings

if TYPE_CHECKING:
    from hardwon.replay import Summary, Timeline

_BAR = 40
_BRIEFS_SHOWN = 3
_TASK_SHOWN = 100


def replay(
    paths: Annotated[list[Path], typer.Argument(help="Transcripts, logs or histories, as for `mem ingest`.")],
    project: Annotated[str | None, typer.Option("--project", "-p", help="Let all runs teach one project.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what the memory would have answered for past runs. Your store is not touched."""
    from hardwon.client.embedded import Embedded  # these are slow to load
    from hardwon.replay import Timeline, summary_of

    with TemporaryDirectory() as home, TemporaryFile() as spool, progress_bars() as progress:
        # A question that comes with its command is answered without the model.
        scratch = Settings.read(home=Path(home), embedding_model="none").model_copy(update={"database_url": None})
        with Memory._over(Embedded(scratch, learn_in_background=True)) as memory:
            timeline = Timeline(spool)
            _read([file for path in paths for file in files_in(path)], project, memory, timeline)
            runs = list(progress.track(timeline.play(memory), len(timeline), description="Replaying"))
            advice = {name: memory.brief(project=name).text for name in memory.status().projects}
    report = summary_of(runs, {name: text for name, text in advice.items() if text})
    if as_json:
        say_json(report)
    else:
        _show(report)


def _read(files: Sequence[Path], project: str | None, memory: Memory, timeline: "Timeline") -> None:
    uploader = Uploader(ImportOptions(project=project), checked_overrides(project=project), len(files) > 1)
    for file in files:
        try:
            with uploader.checked(memory, file) as upload:
                for batch in chain([upload.histories], upload.batches()):
                    for ingest in batch:
                        timeline.add(ingest)
        except (InvalidInputError, TooLargeError) as error:
            complain(f"mem: {error}; the file is skipped")
    if not timeline:
        raise InvalidInputError("there is no run to replay")


def _show(report: "Summary") -> None:
    total = report.total
    say(f"{counted(report.runs, 'run')} met {counted(total.failures, 'failure')}.")
    say(f"Answered  {_share(total.answered, total.failures)}")
    say(f"Agreed    {_share(total.agreed, total.fixed_and_answered)} answers to failures that the run went on to fix")
    say(f"Covered   {_share(total.agreed, total.fixed)} failures that a run fixed got that very fix as the answer")
    say(f"Saved     {counted(total.steps_saved, 'step')}")
    say(f"Foretold  {_share(total.foretold, total.recurring)} errors that three earlier runs had overcome alike")
    say(f"Briefed   {_share(len(report.briefs), report.requests)} first requests")
    say("\nRuns known  Failures answered", bold=True)
    for stretch in report.growth:
        share = stretch.answered / stretch.failures
        say(f"{stretch.known_runs:>10,}  {share:>4.0%} {'█' * round(share * _BAR)}".rstrip())
    for brief in report.briefs[-_BRIEFS_SHOWN:]:
        say(f"\nFor the request: {brief.task[:_TASK_SHOWN]}", bold=True)
        say(brief.text)
    for project, text in report.standing_advice.items():
        say(f"\nAt the end, in {project}:", bold=True)
        say(text)


def _share(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.0%}, {part:,} of {whole:,}"
