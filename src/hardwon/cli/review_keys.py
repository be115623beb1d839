"""Read a person's keys and words at the terminal."""

import sys
from collections.abc import Collection

import typer

QUIT = "q"


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def read_key(offered: Collection[str]) -> str:
    """What was typed ahead is dropped and a paste is no key, so nothing is decided unseen."""
    try:
        while key := typer.getchar():
            if key.lower() in offered:
                return key.lower()
    except (KeyboardInterrupt, EOFError, OSError):
        pass
    return QUIT


def read_line(prompt: str, text: str) -> str:
    """It starts as `text`, ready to be edited. Ctrl-C gives nothing."""
    import readline  # loading it can write to a terminal

    readline.set_startup_hook(lambda: readline.insert_text("".join(filter(str.isprintable, text))))
    try:
        return input(prompt).strip()
    except (KeyboardInterrupt, EOFError):
        typer.echo()
        return ""
    finally:
        readline.set_startup_hook()
