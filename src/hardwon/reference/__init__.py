"""Pure functions that split reference docs."""

from hardwon.model.docs import Section


def sections_of(path: str, text: str) -> list[Section]:
    return [Section(title=path, heading=path, content=text)]
