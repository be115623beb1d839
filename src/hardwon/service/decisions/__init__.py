"""Decisions: what agents chose, and how it turned out."""
