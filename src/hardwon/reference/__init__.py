"""Pure functions that split reference docs by heading."""

from hardwon.reference.sections import MARKDOWN_SUFFIXES, sections_of

__all__ = ["MARKDOWN_SUFFIXES", "sections_of"]
