"""The shared store: PostgreSQL, with its full-text search and pgvector."""
