"""Find the setting that turns an agent's hooks off. They still answer a test, but the agent never runs them."""

import json

from hardwon.hooks import installing
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.fields import value_of
from hardwon.hooks.settings_files import read_settings


def switched_off(agent: Agent) -> str | None:
    """Where and how. The narrowest scope that has the setting decides."""
    if not agent.off_switch:
        return None
    name, off = agent.off_switch
    for file in reversed(agent.switch_files().values()):
        path = installing.located(file)
        if isinstance(value := value_of(read_settings(path), *name.split(".")), bool):
            return f"`{name}` is {json.dumps(off)} in {path}, so {agent.title} runs no hooks." if value == off else None
    return None
