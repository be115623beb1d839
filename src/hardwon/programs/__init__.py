"""What is known of programs, from the files in `data/` and those that a user adds.

docs/reference/programs.md has the format.
"""

from hardwon.programs.command import ASSIGNMENT, Command, program_name
from hardwon.programs.facts import FactsError, known
from hardwon.programs.launchers import carried, script_of, unwrap
from hardwon.programs.traits import Trait

__all__ = ["ASSIGNMENT", "Command", "FactsError", "Trait", "carried", "known", "program_name", "script_of", "unwrap"]
