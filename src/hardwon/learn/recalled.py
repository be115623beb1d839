"""Recognise this product's own advice when it comes back in a transcript."""

MARK = "[hardwon]"
INDENT = "  "


def without_recalled(text: str) -> str:
    """A piece of advice is a line with the mark, and the indented lines under it."""
    if MARK not in text:
        return text
    kept = []
    recalled = False
    for line in text.split("\n"):
        recalled = MARK in line or (recalled and line.startswith(INDENT))
        if not recalled:
            kept.append(line)
    return "\n".join(kept)
