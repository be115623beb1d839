"""Take runs in, show them, and learn from them."""
