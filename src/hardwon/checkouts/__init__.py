"""Hold what is remembered against a checkout. It runs on the client's side, on the standard library and git alone."""
