"""Connect a repository to the memory and to its agents, and check those connections."""
