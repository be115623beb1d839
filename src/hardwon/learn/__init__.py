"""Pure functions that read errors and their fixes out of a run's records."""
