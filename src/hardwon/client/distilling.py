"""The calls that have a model read."""

from hardwon.client.connection import Connection


class DistillCalls(Connection):
    def distill(self) -> None:
        raise NotImplementedError

    def draft_thread(self) -> None:
        raise NotImplementedError
