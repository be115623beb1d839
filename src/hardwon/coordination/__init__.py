"""A small library for agents that work together, over `Memory`."""
