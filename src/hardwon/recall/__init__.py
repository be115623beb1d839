"""Choose and word what an agent is told: answers to errors, briefs, and the order of a search."""
