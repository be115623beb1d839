"""Self-hosted memory for AI agents: an error solved once is never solved from scratch again.

The names in `__all__` are the public surface. They load on first use, so importing the package costs nothing.
"""

TYPE_CHECKING = False  # as `typing` has it, which a hook has no time to load

if TYPE_CHECKING:
    from hardwon._surface import *  # noqa: F403


def __getattr__(name: str) -> object:
    if name[:1].isupper() or name in ("__all__", "format_memories"):
        import hardwon._surface as surface

        if hasattr(surface, name):
            return getattr(surface, name)
    raise AttributeError(f"module 'hardwon' has no attribute {name!r}")


def __dir__() -> list[str]:
    from hardwon._surface import __all__

    return __all__
