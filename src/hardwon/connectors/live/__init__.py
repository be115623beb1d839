"""The live connectors. Each is a `fetch` that gives a `Reading` for each channel, and writes nothing."""

from collections.abc import Iterator
from importlib.util import find_spec

from hardwon.connectors import config
from hardwon.connectors.cursor import Reading
from hardwon.connectors.live.job import Job
from hardwon.model.problems import missing_extra


def fetch(job: Job) -> Iterator[Reading]:
    from hardwon.connectors.live import command, mattermost, slack, teams  # a look at the status needs none of them

    match job.connector:
        case config.Mattermost() if job.workspace.sync_command:
            return command.fetch(job, job.workspace.sync_command)
        case config.Mattermost():
            return mattermost.fetch(job, job.connector)
        case config.Slack():
            return slack.fetch(job, job.connector)
        case config.Teams():
            return teams.fetch(job, job.connector)
        case config.Email():
            if not find_spec("imap_tools"):
                raise missing_extra("email", "connectors")
            from hardwon.connectors.live import imap

            return imap.fetch(job, job.connector)
