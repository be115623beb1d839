"""Gather evidence from chat systems."""
