"""The embedded store: one file, with words in FTS5 and vectors scanned in memory."""
