"""Ask a store over HTTP, and compare what it says with what it said when it was frozen."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from hardwon.http import create_app

KEY = "hwk_" + "x" * 40
"""The frozen stores' own."""


@contextmanager
def asking(service):
    """Yields a function from a URL to its reply. No worker runs, so no confidence ages."""
    with TestClient(create_app(service), base_url="http://localhost", headers={"apikey": KEY}) as client:
        yield lambda url: client.get(url).json()


def differences(frozen, current, where=""):
    """An object may have gained fields. All else must be equal."""
    if isinstance(frozen, dict) and isinstance(current, dict):
        for name, part in frozen.items():
            if name in current:
                yield from differences(part, current[name], f"{where}.{name}" if where else name)
            else:
                yield f"{where}.{name} is gone"
    elif isinstance(frozen, list) and isinstance(current, list) and len(frozen) == len(current):
        for index, (old, new) in enumerate(zip(frozen, current, strict=True)):
            yield from differences(old, new, f"{where}[{index}]")
    elif frozen != current:
        yield f"{where} was {frozen!r}, and is {current!r}"
