"""Earlier work."""
