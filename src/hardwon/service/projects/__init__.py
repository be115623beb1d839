"""Projects as wholes: list them, rename one, and join two."""
