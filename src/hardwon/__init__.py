"""Self-hosted memory for AI agents: an error solved once is never solved from scratch again."""
