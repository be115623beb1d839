"""x"""

from hardwon.model.access import Caller
from hardwon.model.distilling import BatchAnswer, BatchRequest, Distilled, NextBatch, Unread, UnreadFilter
from hardwon.store.database import Database


class Batches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unread(self, caller: Caller, sent: UnreadFilter) -> Unread:
        """x"""
        raise NotImplementedError

    def next(self, caller: Caller, sent: BatchRequest) -> NextBatch:
        """x"""
        raise NotImplementedError

    def answer(self, caller: Caller, sent: BatchAnswer) -> Distilled:
        """x"""
        raise NotImplementedError
