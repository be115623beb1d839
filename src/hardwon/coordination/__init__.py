"""Memory for an orchestrator and its subagents: what to know before, share during and keep after their work."""

from hardwon.coordination.cache import MemoryCacheManager
from hardwon.coordination.coordinator import MemoryCoordinator, format_memories
from hardwon.coordination.knowledge import CKS

__all__ = ["CKS", "MemoryCacheManager", "MemoryCoordinator", "format_memories"]
