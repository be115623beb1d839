"""Temporal: a workflow that learns, a plugin, and histories."""
