"""Earlier work from the history of a repository."""
