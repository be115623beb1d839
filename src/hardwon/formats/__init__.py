"""Read files as ingests. Nothing here stores anything."""
