"""Whether a known fix suits a new error, and how its steps change for it."""
