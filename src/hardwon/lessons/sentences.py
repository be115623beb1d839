"""Cut a person's words into sentences."""

import re

from hardwon.lessons.own_words import GAP

_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|\n")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)])\s+")
_LEAD_IN = re.compile(
    r"""(?ix)^(?: (?: (?:no+|right|wait|stop|well|thanks|great|good|again|important|note)
      \s*[,.:;!\u2013\u2014-]+
    | (?: nope|nah|yes|yeah|yep|ok|okay|hm+|oh|ah|ugh|also|and|but|so|actually|btw|by[ ]the[ ]way|please|fyi
        |one[ ]more[ ]thing )\b
      \s*[,.:;!\u2013\u2014-]* ) \s* )+"""
)


def sentences_in(words: str) -> list[str]:
    """Each is a piece of the words, as it stands there. One with a gap is not whole, and is left out."""
    found = (_BULLET.sub("", sentence.strip()) for sentence in _END.split(words))
    return [sentence for sentence in found if sentence and GAP not in sentence]


def without_lead_in(sentence: str) -> str:
    return _LEAD_IN.sub("", sentence.replace("\u2019", "'"))


def as_statement(text: str) -> str:
    """With a capital and a full stop. A command's or a file's name keeps its letter case."""
    text = text.strip().rstrip(",;:!?. ")
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.replace("'", "").rstrip(",").isalpha() else text) + "."
