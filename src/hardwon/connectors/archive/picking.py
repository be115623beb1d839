"""Pick a conversation's high-signal threads, by the rules that pick live ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hardwon.connectors.archive.grouping import Filed, threads_of
from hardwon.connectors.evidence import Evidence
from hardwon.formats.chat.slack_export import Conversation, SlackExport
from hardwon.learn.threads import Post, draft_of
from hardwon.learn.threads.exchanges import exchanges_in
from hardwon.model.chat import Draft

_PAUSE_SECONDS = 30 * 60
_LONGEST_RUN = 200


@dataclass(frozen=True)
class Pick:
    draft: Draft
    messages: list[Evidence]


class Picker:
    def __init__(self, export: SlackExport) -> None:
        self._export = export
        self.messages_read = 0

    def picks(self, conversation: Conversation) -> Iterator[Pick]:
        for group in self._groups(conversation):
            # Few are picked, and only those are redacted. The draft that is kept is made of redacted text.
            if draft_of(_posts(group)):
                messages = [_evidence(conversation, one, group[0]) for one in group]
                if draft := draft_of([Post(one.username, one.message) for one in messages]):
                    why = {"picked_as": draft.kind, "reason": draft.reason}
                    yield Pick(draft, [one.model_copy(update={"metadata": one.metadata | why}) for one in messages])

    def _groups(self, conversation: Conversation) -> Iterator[Sequence[Filed]]:
        """Threads, and the exchanges in runs of messages that have none, as in most direct conversations."""
        run: list[Filed] = []
        for thread in threads_of(self._export.messages(conversation)):
            self.messages_read += len(thread)
            is_over = run and float(thread[0].message.ts) - float(run[-1].message.ts) > _PAUSE_SECONDS
            if is_over or len(run) == _LONGEST_RUN:
                yield from (run[part] for part in exchanges_in(_posts(run)))
                run = []
            if len(thread) > 1:
                yield thread
            else:
                run += thread
        yield from (run[part] for part in exchanges_in(_posts(run)))


def _posts(group: Sequence[Filed]) -> list[Post]:
    return [Post(one.message.author or "", one.message.text) for one in group]


def _evidence(conversation: Conversation, filed: Filed, first: Filed) -> Evidence:
    fields = filed.message._replace(thread_ts=first.message.thread_ts).fields(conversation.id)
    fields["metadata"] |= {"historical": True, "file": filed.file, "privacy": conversation.privacy}
    return Evidence.clean({"source": "slack", "channel": conversation.name, **fields})
