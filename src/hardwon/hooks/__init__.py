"""The coding agents' hooks, and `mem run`.

A hook is a new process for each event, so all that it imports is on the standard library alone. The rest of the
product is loaded by the processes in `background/`.
"""
