"""Chat messages, and the threads that people promote to memory."""
