"""Fixes for tools that are no shell. Their arguments hold one request's data, which must not reach another."""
