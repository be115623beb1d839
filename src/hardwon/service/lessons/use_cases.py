"""x"""

from hardwon.model.access import Caller
from hardwon.model.lessons import Instructions, InstructionsReceipt, LessonReceipt, NewLesson
from hardwon.store.database import Database


class Lessons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, caller: Caller, sent: NewLesson) -> LessonReceipt:
        """x"""
        raise NotImplementedError

    def put_instructions(self, caller: Caller, sent: Instructions) -> InstructionsReceipt:
        """x"""
        raise NotImplementedError
