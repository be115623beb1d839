"""Tell what a person typed from what they pasted. In doubt it is pasted, since anyone may have written that."""

import re

from hardwon.learn.recalled import without_recalled

GAP = "[…]"
"""Stands where pasted text was."""

_READ_AT_MOST = 20_000
_KEPT_AT_MOST = 2000
_ENCLOSED = re.compile(
    r"""(?smx) (`{3,}+|~{3,}+|\"{3}|'{3}) .*? (?: \1 | \Z )
    | ^[ \t]*+ <([A-Za-z][\w-]*+) (?:\s[^<>\n]*+)? > .*? (?: </\2> | \Z )
    | <([A-Za-z][\w-]*+) (?:\s[^<>\n]*+)? > [^\n]{0,2000}? </\3>
    | <!-- .*? (?: --> | \Z )
    | (?: ^[ \t]*+> [^\n]*+ \n? )++"""
)
_IN_QUOTES = re.compile(
    r"""(?x) ["“](?=\S) [^"“”]{20,2000}+ ["”] | `(?=\S) [^`]{20,2000}+ `
    | (?<!\w)'(?=\S) (?: [^'\n] | (?<=\w)'(?=\w) ){20,2000}+ '"""
)
_SENTENCE_WORDS = 6
_ADDRESSES_A_READER = re.compile(r"(?i)\b(?:always|never|from now on|remember|must|should|do not|don't|you) ")
_NAMES_A_SOURCE = re.compile(
    r"""(?ix)\b(?: here(?:'s|[ ]is|[ ]are) | summari[sz]e | translate | pasted? | pasting | copied )\b
    | \b(?: feedback | comments? | reviews? | issue | ticket | errors? | warning | output | logs? | message | e?-?mail
    | readme | snippet | report | says? | said | wrote | reads | prints | shows | contains | got | getting | seeing
    | found | following | text | page | docs? | file )\b
    (?: [ ](?:from|on|in|by|of|I|we|that|this)\b [^:]{0,60} )? [ ]? $"""
)
_OPENS_OWN_RULES = re.compile(
    r"""(?ix) \W* (?:[\w']+,?[ ]){0,4}
    (?: rules? | conventions? | remember | from[ ]now[ ]on | going[ ]forward | future | keep[ ]in[ ]mind )
    (?: [ ](?:this|these|for|in|the|our|here|repo|project|later|future|following|things?) )* \W* $"""
)
_COLON = re.compile(r":(?:[ \t]++|$)")
_PRINTED = re.compile(
    r"""(?x) [ \t]{4} | \#{1,6}[ ] (?=[A-Z]) | \#{2,6}[ ] | [-=_*]{3} | @@ | diff[ ]-- | [{}|+] | //
    | /\* | \[(?!…|Image)
    | [$%\u276f\u23bf\u2502\u25cf\u23fa] \s | \S+@\S+[:\s] | \d\d:\d\d:\d\d | \d{4}-\d\d-\d\d | \S+:\d+[:\s]
    | (?i: \w*error | fatal | warn(?:ing)? | panic | remote | hint | info | debug
      | subject | from | system | assistant):
    | Traceback[ ]\( | npm[ ](?:ERR|WARN|error|warn|notice) | (?:FAIL|PASS|ERROR|WARN|INFO)\w*\b"""
)


def own_words(text: str) -> str:
    """Nothing after the start of a paste counts, unless the paste is closed by a fence, a tag or quotes."""
    text = without_recalled(text[:_READ_AT_MOST].replace("\r\n", "\n").replace("\r", "\n"))
    text = _IN_QUOTES.sub(_gap_if_cited, _ENCLOSED.sub(f"{GAP}\n", text))
    lines, kept = [line.rstrip() for line in text.split("\n") if line.strip()], []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        cut = 0 if _PRINTED.match(line) else _start_of_paste(line, following)
        kept.append(line.strip() if cut is None else f"{line[:cut].strip()} {GAP}".strip())
        if cut is not None:
            break
    words = "\n".join(kept)
    return words[:_KEPT_AT_MOST] if words.replace(GAP, "").strip() else ""


def _gap_if_cited(quoted: re.Match[str]) -> str:
    """A name or a command may stand in quotes. A sentence there is someone else's."""
    is_sentence = len(quoted[0].split()) >= _SENTENCE_WORDS and quoted[0][0] != "`"
    return GAP if is_sentence or _ADDRESSES_A_READER.search(quoted[0]) else quoted[0]


def _start_of_paste(line: str, following: str) -> int | None:
    """After a colon that ends the line or follows a source's name, but for one that opens the person's own rules."""
    for colon in _COLON.finditer(line):
        opening = re.split(r"[.!?] ", line[max(0, colon.start() - 200) : colon.start()])[-1]
        rest = line[colon.end() :]
        if (rest or following).lstrip().startswith(GAP):
            continue
        is_own = _OPENS_OWN_RULES.match(opening) and not _NAMES_A_SOURCE.search(opening.removesuffix("following"))
        if not is_own and (_NAMES_A_SOURCE.search(opening) or (_PRINTED.match(rest) if rest else following)):
            return colon.end()
    return None
