"""Look after a store: its keys, its status, its exports and what is derived in it."""
