"""Decide whether a guard concerns a call. It is pure, and on the standard library alone."""
