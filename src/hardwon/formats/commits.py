"""Read a git commit object: when it was written, what its message says, and whether a bot wrote it."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from hardwon.redaction import redact

_SUBJECT_LENGTH = 1000
_LAST_SECOND = 2**33
_PERSON = re.compile(rb"^(author|committer) (.*) (-?\d{1,18}) \S*$", re.MULTILINE)
_ENCODING = re.compile(rb"^encoding ([\w-]{1,40})$", re.MULTILINE)
_BOT = re.compile(
    r"(?i)\[bot\]|(?:^|[\s<._-])(?:ro)?bot(?: <|@)|\b(?:dependabot|renovate|github.actions|greenkeeper)\b"
)
_CODING_AGENT = re.compile(r"(?i)copilot|claude|codex|cursor|devin|jules")
_CONTROLS = re.compile("\x1b\\[[0-9;?]{0,40}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_ADDRESS = re.compile(
    r"[ ]?<?(?<![\w.+\[\]-])(?!git@)[\w.+\[\]-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[a-zA-Z]{2,24}\b>?"
)
_TRAILER = re.compile(
    r"(?i)[a-z][a-z\d]{0,30}(?:-[a-z\d]{1,30}){1,5}: \S+(?: \S+)?|(?:cc|bcc|link|author|reviewers?): .*"
)
_SIGNATURE = re.compile(
    r"(?i)[\w-]{1,40}-by:.*|change-id: .*|\W*generated with \W?claude code.*|\(cherry picked from .*|-{3,}"
)
_NUMBERED = re.compile(r" ?\((#\d{1,9})\)$")
_MERGED_REQUEST = re.compile(r"Merge pull request (#\d{1,9}) |^See merge request \S*(![0-9]{1,9})$", re.MULTILINE)
_MERGES = re.compile(r"Merged? (?:pull request|(?:remote-tracking )?branch(?:es)?|tag|commit|\S+ into|'|[\w/.-]+$)")
_CONFLICTS = re.compile(r"^(?:# ?)?Conflicts:\n(?:[#\t ].*\n?|\n)*|^See merge request .*", re.MULTILINE)
_REVERTS = re.compile(r"^This reverts commit ([0-9a-f]{7,64})\b", re.MULTILINE)


@dataclass(frozen=True)
class CommitObject:
    parents: tuple[str, ...]
    written_at: datetime
    committed_at: datetime
    is_by_bot: bool
    subject: str
    """Of a merge, its first line that git did not write. Empty when it has none."""
    body: str
    reverts: str | None
    pull_request: str | None


def read_commit(raw: bytes) -> CommitObject:
    """Any bytes give a commit. Names, addresses and trailers are no part of it."""
    headers, _, rest = raw.partition(b"\n\n")
    parents = tuple(line[7:].decode(errors="replace") for line in headers.split(b"\n") if line.startswith(b"parent "))
    people = {role: (name.decode(errors="replace"), int(time)) for role, name, time in _PERSON.findall(headers)}
    (author, written), (_, committed) = (people.get(role, ("", 0)) for role in (b"author", b"committer"))
    message = _CONTROLS.sub("", _decoded(rest, headers)).strip()
    reverts, merged = _REVERTS.search(message), _MERGED_REQUEST.search(message) if parents[1:] else None
    if parents[1:] and _MERGES.match(message):
        message = _own_words(message)
    if "@" in message:
        message = _ADDRESS.sub("", redact(message))  # what is left of a URL's password would not be known as one
    subject, _, body = message.strip().partition("\n")
    numbered = _NUMBERED.search(subject := subject.strip())
    return CommitObject(
        parents=parents,
        written_at=_moment(written),
        committed_at=_moment(committed),
        is_by_bot=bool(_BOT.search(author[:500]) and not _CODING_AGENT.search(author[:500])),
        subject=_NUMBERED.sub("", subject) if len(subject) <= _SUBJECT_LENGTH else _first_words(subject),
        body=_without_trailers(body),
        reverts=reverts[1] if reverts else None,
        pull_request=merged[1] or merged[2] if merged else numbered[1] if numbered else None,
    )


def _own_words(of_merge: str) -> str:
    """A pull request that nobody gave a title is named for its branch."""
    by_git, _, rest = of_merge.partition("\n")
    words = _CONFLICTS.sub("", rest).strip()
    return "" if re.sub(r"[\W_]", "", words.lower()) in re.sub(r"[\W_]", "", by_git.lower()) else words


def _decoded(message: bytes, headers: bytes) -> str:
    stated = _ENCODING.search(headers)
    try:
        return message.decode(stated[1].decode() if stated else "utf-8")
    except (LookupError, ValueError):
        return message.decode(errors="replace")


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(min(max(seconds, 0), _LAST_SECOND), UTC)


def _first_words(text: str) -> str:
    """Whole words, so that no secret is cut beyond recognition."""
    return text[:_SUBJECT_LENGTH].rpartition(" ")[0] + " …"


def _without_trailers(body: str) -> str:
    """A squash holds the trailers of each of its commits, so they may stand anywhere."""
    paragraphs = []
    for paragraph in re.split(r"\n[ \t]*\n", body):
        lines = [line.rstrip() for line in paragraph.split("\n") if line.strip()]
        lines = [line for line in lines if not _SIGNATURE.fullmatch(line.strip())]
        named = [line for line in lines if not re.match(r"(?i)(?:fixes|closes|refs?|resolves):? ", line)]
        is_block = all(_TRAILER.fullmatch(line.strip()) for line in named)
        paragraphs.append("\n".join(line for line in lines if not (is_block and line in named)))
    return "\n\n".join(filter(None, paragraphs))
