"""Reference docs."""
