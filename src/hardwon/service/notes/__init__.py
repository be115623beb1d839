"""Notes: corrections, patterns and learnings."""
