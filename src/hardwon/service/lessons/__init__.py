"""Lessons: the corrections that are learned from what people said."""
