"""The search index of a SQLite store: words in FTS5, vectors in a table and in memory."""

from hardwon.store.search.documents import Document
from hardwon.store.search.index import SearchIndex
from hardwon.store.search.selection import Selection

__all__ = ["Document", "SearchIndex", "Selection"]
