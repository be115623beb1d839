"""Judge whether a task is worth a skill."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.learn.commands.call import Effect
from hardwon.learn.commands.shell import parses
from hardwon.learn.rules import Table
from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.goals import asks_in, is_boilerplate, is_request, topic_of, without_courtesy
from hardwon.learn.skills.main_step import ask_for, weight_of
from hardwon.learn.skills.purposes import Purpose, is_forge
from hardwon.learn.skills.segments import Segment
from hardwon.model.tasks import TaskStep
from hardwon.programs import known

_REMARK = re.compile(r"(?i)(?:it|this|that|these|i|we|why|what|where|how|is|are|does|did|hm+|oh|wait|looks)\b")


@dataclass(frozen=True)
class Candidate:
    segment: Segment
    main: Attempt
    steps: Sequence[TaskStep]
    tests_a_change: bool

    @property
    def shares_a_name(self) -> bool:
        return bool(topic_of(self.segment.goal) & topic_of(self.main.call.text[:300]))


WORTH = Table[Candidate, bool]("worth_a_skill", True, "What was asked for was done in a few steps.")


@WORTH.rule(False, fires="user: Implement the following plan: cart → make deploy", spares="user: Deploy → make deploy")
def boilerplate(task: Candidate) -> bool:
    """The same words open any task, so they say nothing of this one."""
    return is_boilerplate(task.segment.goal)


@WORTH.rule(False, fires="user: Deploy → for a in x y; do ./ship.sh $a; done", spares="user: Deploy → ./ship.sh x")
def cannot_be_repeated(task: Candidate) -> bool:
    """A step is a program that was written for this run, or is not whole. Only a database's input can be kept."""
    commands = [step for step in task.steps if step.form == "shell"]
    others = (step.text for step in commands if not known().always(step.tool, "takes_statements"))
    is_script = any(re.search(r"^(?:for|while|if) |\n", text) for text in others)
    return is_script or any(len(step.text) > 1500 for step in task.steps) or not all(parses(s.text) for s in commands)


@WORTH.rule(True, fires="user: VAT is off → edit vat.py: 1 => 2 → bin/test", spares="user: Test it → bin/test")
def tests_a_change(task: Candidate) -> bool:
    """Whatever change of code was asked for, the next one is tested in the same way."""
    return task.tests_a_change


@WORTH.rule(False, fires="user: Fix the failing CI → bun run lint:fix", spares="user: Fix lint → bun run lint:fix")
def open_ended(task: Candidate) -> bool:
    """What solved one problem, or built one task's edits, is not the way to do the next."""
    call, ask = task.main.call, ask_for(task.main, task.segment.goal)
    intents = {one.intent for one in ([ask] if ask else asks_in(task.segment.goal))}
    if "update" in intents and (call.does("builds") or task.main.purpose is Purpose.CHECK):
        return True
    is_solved = "solve" in intents and not (ask and call.does("formats"))
    return call.form != "api" and (is_solved or ("check" in intents and not task.shares_a_name))


@WORTH.rule(True, fires="user: Push it → git push", spares="user: Update the push script → git push")
def asked_for(task: Candidate) -> bool:
    """The request names the main step."""
    return ask_for(task.main, task.segment.goal) is not None


@WORTH.decides(fires="./build.sh → ./ship.sh", spares="user: Deploy → docker build .")
def nobody_asked(task: Candidate) -> bool | None:
    """Without a request, only a routine of several steps shows what it was for."""
    return sum(step.part != "remedy" for step in task.steps) > 1 if task.segment.asked_at is None else None


@WORTH.rule(True, fires='user: My flight is late → refund {"id": 1}', spares='user: Fix it → ls → refund {"id": 1}')
def serves_a_customer(task: Candidate) -> bool:
    """Where a conversation has nothing but API calls, the tool names the task, whatever it opened with."""
    calls = (call for step in task.segment.steps for call in step.calls)
    return all(call.form == "api" and call.effect is not Effect.VIEW for call in calls)


@WORTH.rule(False, fires="user: Okay this worked → ./ship.sh", spares="user: cart has to be live → ./ship.sh cart")
def remark(task: Candidate) -> bool:
    """What asks for nothing is no goal, unless it names what the main step works on."""
    goal = without_courtesy(task.segment.goal)
    is_about_it = task.main.purpose is Purpose.WORK and task.shares_a_name and task.segment.message.count("\n") < 4
    return not is_request(goal) and (not is_about_it or _REMARK.match(goal) is not None)


@WORTH.rule(False, fires="user: Generate a changeset → git push", spares="user: Clear the cache → rm -r .cache")
def unrelated(task: Candidate) -> bool:
    """Any task may commit, test or move files, and a long one does much besides. None of that is its point."""
    call = task.main.call
    is_incidental = weight_of(task.main) <= 3 or call.form == "api" or call.command.facts.is_standard(call.program)
    is_vague = not any(ask.topic for ask in asks_in(task.segment.goal)) and weight_of(task.main) < 7
    has_wandered = sum(step.part == "work" or step.form == "edit" for step in task.steps) > 3
    return is_forge(call) or ((is_incidental or is_vague or has_wandered) and not task.shares_a_name)
