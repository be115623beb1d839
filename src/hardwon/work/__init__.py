"""Pure functions: from runs and commits to accounts of tasks, their pitfalls, and the project's commands."""
