"""Read what chat systems and mail write, as plain text."""
