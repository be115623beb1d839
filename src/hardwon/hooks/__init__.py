"""Claude Code's hooks, and `mem run`."""
