"""Embedding, ranking and the tiers of an answer."""
