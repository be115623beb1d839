"""Fixes: the steps that overcome an error."""
