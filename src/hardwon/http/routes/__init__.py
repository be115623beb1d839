"""The routes: those of the declared operations, and the few that need more."""
