"""Pure functions: from a run's records to an account of each task that it holds."""
