"""`mem init --undo`."""

import os
import shlex

from hardwon.cli.guards import take_effect
from hardwon.cli.output import say
from hardwon.cli.setup.dialogue import Dialogue, in_words, short
from hardwon.distiller import choice
from hardwon.hooks.agents import all_agents
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.installing import Change
from hardwon.model.problems import InvalidInputError
from hardwon.repositories import Repository, set_up_repositories
from hardwon.setup import connections, services


def take_back(repository: Repository, dialogue: Dialogue) -> None:
    """The agents' settings serve all repositories, so they are restored with the last one. The name stays."""
    mark = repository.mark
    others = [one for one in set_up_repositories() if one.git != repository.git]
    changes = {} if others else _disconnected(dialogue, dry_run=True)
    ends_distiller = not others and connections.was_added("distiller")
    steps = [f"Stop using the project {repository.marked_name} as the default here"] * ("set_up" in mark)
    steps += ["Leave the team's service, and delete your key for it from this machine"] * ("service" in mark)
    steps += [f"Disconnect {in_words(agent, own)}" for agent, own in changes.items() if own]
    steps += ["Turn the distiller off"] * ends_distiller
    if not steps:
        say("There is nothing to undo here.")
        return
    dialogue.agree_on(steps)

    services.leave(repository)
    repository.change_mark(set_up=None)
    if ends_distiller:
        choice.forget()
        connections.note_added("distiller", is_so=False)
    if others:
        say(f"The agents stay connected, here too, since {short(others[0].main_folder)} is still set up.")
    elif _disconnected(dialogue, dry_run=False, agents=list(changes)) and os.name == "posix":
        from hardwon.hooks.asking import dismiss_answerer

        dismiss_answerer()
    take_effect()
    erasing = f" To erase it: mem forget --everything --project {shlex.quote(repository.marked_name or '')}"
    say("Undone. What was learned stays." + erasing * ("set_up" in mark and "service" not in mark))


def _disconnected(dialogue: Dialogue, *, dry_run: bool, agents: list[Agent] | None = None) -> dict[Agent, list[Change]]:
    changes = {}
    for agent in all_agents() if agents is None else agents:
        try:
            changes[agent] = connections.disconnect(agent, dry_run=dry_run)
        except InvalidInputError as error:
            dialogue.problem(f"{agent.title} stays connected: {error}")
    return changes
