"""Guards: notes that are enforced at a call."""
