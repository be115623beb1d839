"""Pure functions that read lessons out of what people said."""
