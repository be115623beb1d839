"""The routes, grouped as the docs group them."""
