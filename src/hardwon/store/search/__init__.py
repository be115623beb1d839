"""What the search indexes of both databases have in common."""

from hardwon.store.search.documents import Document
from hardwon.store.search.index import SearchIndex
from hardwon.store.search.selection import Selection

__all__ = ["Document", "SearchIndex", "Selection"]
