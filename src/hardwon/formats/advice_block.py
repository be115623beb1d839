"""Put the standing advice into Markdown for an instruction file. On the standard library alone, for the hooks."""

import re

BEGIN = "<!-- hardwon:begin (kept by `mem brief --write`, which overwrites all from here to the end marker) -->"
END = "<!-- hardwon:end -->"
HEADINGS = {
    "## What this project has taught its agents": ("corrections", "patterns", "learnings", "decisions", "procedures"),
    "## Errors that were met before": ("fixes",),
}
"""The parts of a brief under each."""

_OF_COMMANDS = ("fixes", "procedures")
_RECORD = re.compile(r"^Worked \d+ times? of \d+\.$", re.MULTILINE)
"""It changes with each run, and the file should not."""
_UNSEEN = re.compile("\x1b\\[[0-9;?]{0,40}[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_FENCE = re.compile("`{3,}|~{3,}")
_MARKUP = re.compile(r"(`[^`]+`|\\.)|<(?=[!/?a-zA-Z])|(?<!\w)@|^#|^[=-](?=[=\s-]*$)")
"""Code and escapes, which stay; then HTML, an import of a file, a heading and a heading's underline."""


def entry_text(part: str, title: str, content: str) -> str:
    """One item of a list. All of it is indented, so no stored text can leave the item or pose as a marker."""
    content = _RECORD.sub("", content) if part in _OF_COMMANDS else content
    title = " ".join(_UNSEEN.sub("", title).split())
    lines = [line.rstrip() for line in _UNSEEN.sub("", content).splitlines() if line.strip()]
    body = "\n".join(lines)
    if lines and (part in _OF_COMMANDS or _FENCE.search(body)):
        fence = "`" * max([3, *(len(run) + 1 for run in _FENCE.findall(body))])
        lines = [_as_text(_FENCE.sub("", title).strip()), fence, *lines, fence]
    else:
        is_repeated = " ".join(body.split()).startswith(title.rstrip("… "))
        lines = [_as_text(line.strip()) for line in (lines if is_repeated else [_FENCE.sub("", title), *lines])]
    return "- " + "\n  ".join(lines) + "\n"


def _as_text(line: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", line)
