"""Whether the memory helps: what agents were shown, and what came of it."""
