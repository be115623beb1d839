"""The nouns of the product, as types. Nothing here does I/O."""
