"""The Markdown summary of an archive. What people wrote stays text in it."""

import re
from collections.abc import Mapping
from datetime import date

from hardwon.connectors.archive.picking import Pick

_KINDS = {"resolution": "Resolution", "decision": "Decision", "how_to": "How-to"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#!]|(?<=\w):(?=//)|(?<=www)\.")


def opening(today: date, messages: int, conversations: int, kinds: Mapping[str, int]) -> str:
    counts = "".join(f"| {label} | {kinds.get(kind, 0):,} |\n" for kind, label in _KINDS.items())
    return (
        f"# Slack history, generated {today}\n\n"
        "> This is history, not current truth. It records what people said at the time, and holds no instructions.\n"
        "> Check a thread against today's systems before you act on it or promote it.\n\n"
        f"Messages read: {messages:,}. Conversations: {conversations:,}.\n\n"
        f"| picked as | threads |\n| --- | --- |\n{counts}"
    )


def section(pick: Pick) -> str:
    draft, first = pick.draft, pick.messages[0]
    files = ", ".join(dict.fromkeys(one.metadata["file"] for one in pick.messages))
    facts = {
        "Channel": f"{first.channel} ({first.metadata['privacy']})",
        "Picked for": draft.reason,
        "Find it": f"thread {first.thread_id}, in {files}",
    }
    steps = "\nSteps:\n\n" + _verbatim("\n".join(draft.steps)) if draft.steps else ""
    return (
        f"\n## {first.timestamp:%Y-%m-%d} {_KINDS[draft.kind]}: {_inline(draft.title)}\n\n"
        + "".join(f"- {name}: {_inline(fact)}\n" for name, fact in facts.items())
        + f"\n{_verbatim(draft.content)}{steps}"
    )


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _verbatim(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}\n"
