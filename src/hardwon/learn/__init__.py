"""Pure functions that read fixes and skills out of runs, and drafts out of chat threads."""

from hardwon.learn.cases import read_run
from hardwon.learn.commands.tools import tool_name
from hardwon.learn.errors.symptoms import read_symptom
from hardwon.learn.fixes.actions import written_remedy
from hardwon.learn.fixes.standing import settle
from hardwon.learn.outlines import Outline, outline

VERSION = 3
"""Raise it in each release that reads any run or error otherwise. Stores then learn their runs again."""

__all__ = ["VERSION", "Outline", "outline", "read_run", "read_symptom", "settle", "tool_name", "written_remedy"]
