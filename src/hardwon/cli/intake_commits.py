"""Take in a repository's history, and say what was stored and what was passed over."""

from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.progress import progress_bars
from hardwon.client import Memory
from hardwon.importing.commits import ImportedCommits, PassedOver, folder_and_revision, import_commits


def ingest_commits(source: str, project: str | None, dry_run: bool, as_json: bool) -> None:
    folder, revision = folder_and_revision(source)
    with Memory(learn_in_background=False) as memory, progress_bars() as bars:
        bar = bars.add_task("Reading commits", total=None)
        done = import_commits(
            memory,
            folder,
            revision=revision,
            project=project,
            dry_run=dry_run,
            progress=lambda seen, total: bars.update(bar, completed=seen, total=total),
        )
    if as_json:
        say_json(vars(done) | {"passed_over": {reason.name.lower(): done.passed_over[reason] for reason in PassedOver}})
    else:
        say_commits(done, dry_run=dry_run)


def say_commits(done: ImportedCommits, *, dry_run: bool = False) -> None:
    if not done.tip:
        complain("The repository has no commit yet.")
        return
    stored = f"{'Would store' if dry_run else 'Stored'} {counted(done.added, 'commit')} as earlier work"
    say(f"{stored if done.added else 'No new earlier work'}{f' in {done.project}' if done.project else ''}.")
    if done.replaced:
        say(f"Replaced {counted(done.replaced, 'commit')} by a rebased, amended or picked copy.")
    if done.known:
        say(f"{done.known:,} of {done.total:,} had been imported before.", dim=True)
    for reason, count in done.passed_over.most_common():
        say(f"Passed over {count:,}: {reason}.", dim=True)
