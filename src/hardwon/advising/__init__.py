"""What an agent is told, and what came of it. The coding agents' hooks and the frameworks share it.

It keeps no state. But for `trials.py` it is on the standard library alone, since a hook has no time for more.
"""
