"""One interface to the product, embedded or over HTTP."""

from hardwon.client.async_memory import AsyncMemory
from hardwon.client.memory import Memory

__all__ = ["AsyncMemory", "Memory"]
