"""Tell the agent how to record a lesson, and remind it when a prompt looks like a correction.

The agent judges whether there is a lesson, so a wrong reminder costs one line.
"""

import re

from hardwon.advising.advice import MARK

_COMMAND = '  mem lesson "THE RULE IN ONE SENTENCE" --quote "THEIR VERY WORDS" (or the MCP tool record_lesson)'
HOW = f"{MARK} When the user corrects you or states a rule that outlasts this task, record it:\n{_COMMAND}"
REMINDER = f"{MARK} If this message teaches something that outlasts this task, record it:\n{_COMMAND}"

_OWN_WORDS = 600
"""What comes later in a prompt is mostly pasted."""
_LONGEST = 3000
_QUOTED = re.compile(r"```.*?(?:```|\Z)|^>.*?$", re.DOTALL | re.MULTILINE)
_CORRECTS = re.compile(
    r"""
    \A\W{0,5}(?:no|nope|wrong|stop)\b
    | \b(?:always|never|instead|prefer|remember|from\ now\ on|going\ forward|in\ (?:the\ )?future|next\ time)\b
    | (?:\A|[.,;:!(\n-]\ {0,3}|\b(?:please|and|but|we)\ )(?:do\ not|don['\u2019]?t)\b
    | \b(?:we|you)\ (?:should|must|only|forgot)
    | \b(?:i\ (?:told|said|asked)|why\ did\ you|did\ you\ run|not\ (?:correct|right|what\ i)|make\ sure)\b
    | \b(?:claude|agents)\.md\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def looks_like_a_correction(prompt: str) -> bool:
    if len(prompt) > _LONGEST or prompt.lstrip().startswith("<"):  # a tool has put its own text first
        return False
    return _CORRECTS.search(_QUOTED.sub("", prompt).strip()[:_OWN_WORDS]) is not None
