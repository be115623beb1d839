"""Compare channel names as people write them."""

import unicodedata


def plain_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().lstrip("#~").casefold()


def has_prefix(name: str, prefix: str) -> bool:
    return plain_name(name).startswith(plain_name(prefix))
