"""`MemoryPlugin`: record the attempts of a worker's activities, and let its workflows ask."""
