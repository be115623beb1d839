"""The value of a secret's name, whatever joins the two: a sign, a comma, a tag, a column, a new line or words."""

import re
from collections.abc import Callable, Iterator

from hardwon.redaction import values
from hardwon.redaction.names import Mention, Tells
from hardwon.redaction.text import BREAK, PREFIX, QUOTE, QUOTED, VALUE, Span, Text, last_group, pattern

_CLOSED = rf"(?:{QUOTE}?\]|{QUOTE}|\*\*)?"
_SCHEME = r"(?P<scheme>(?i:bearer|basic|token|bot)[ ]{1,8}+)"
_TYPE = r"(?: :[ ]?[&\w][\w\[\]<>.|?' ]{0,30}? | \ (?:string|\[\]byte) | \[\d{0,4}\] )"
_SIGN = rf"""
    {_CLOSED} (?P<sign> {_TYPE}\ =\  | =(?![=>~]) | [ \t]{{0,60}}+(?:[:?]?=|=>|->|<-|=)[ \t]{{1,8}}+ | \ =(?![=>~])
                      | =>|:= | [ .]{{0,60}}+:(?:\*\*)?[ \t]{{1,60}}+ | \ ?:(?={QUOTE})
                      | (?<=["']):(?=\d) | :[-=](?=[^}}\s]{{1,200}}+\}}) )
"""
_ASSIGNED = rf"{_SIGN} (?:(?:{QUOTE}(?=[BbTt]))?{_SCHEME})? {VALUE}"
# All of the word, as in an environment's listing or a file of settings, where no punctuation is special.
_WHOLE_WORD = rf"""(?: (?!&&|\\[nr"]|;[\s"']|;$|;\w++=|,[A-Z_]++=) \S ){{1,8192}}+ (?=[ \t]*+(?:{BREAK}|$)|[ ]\#)"""
_WRAPPED = rf"""{_SIGN} (?: (?:new\ )?[\w.:\[\]]{{1,40}}+[({{] | \[
                          | [\w.]{{1,64}}+[ ](?:\|\||\?\?|or)[ ] ) [bu]?{QUOTED}"""
_CHANGED = rf"{_SIGN} {QUOTE}[^\r\n\"']{{0,500}}+{QUOTE} [ ][-=]>[ ] {QUOTED}"
_FLAG = rf"(?: [ ] | {QUOTE},?\s{{0,40}}+(?:-[ ])?(?={QUOTE}) | {BREAK}{PREFIX}-[ ] ) (?![-=]|{QUOTE}-) {VALUE}"
_BESIDE = rf"""
    (?: {QUOTE}[ ]?,\s{{0,40}}+(?:default=)?(?=[bu]?{QUOTE}) | :\[ | (?:{QUOTE}[)\]])?[ ](?:\|\||\?\?|\?:|or)[ ]
      | \((?={QUOTE}) | [ ]===?[ ](?={QUOTE})
      | {_CLOSED} (?: [ \t]{{0,80}}+[|│┃][ \t]{{0,80}}+ | (?:[ \t]|\\\r?\n){{1,200}}+(?:REG_SZ[ ]++)?
                  | [:,] | %3[AD] ) )
    {_SCHEME}? (?![-=]) {VALUE}
"""
_ELEMENT = rf"""(?:{QUOTE}|[ ][^<>\n]{{0,200}}+)? > (?:\s{{0,80}}+<(?:value|string)>)? \s{{0,80}}+ (?:<!\[CDATA\[)?
    (?P<quoted>[^<\s](?:(?!\]\]>)[^<\r\n]){{0,8192}}+) (?:\]\]>)? \s{{0,80}}+ </"""
_NEXT_FIELD = rf"""
    (?: </(?:key|name)>\s{{0,80}}+<(?:string|value)>
      | (?: (?!(?i:\bname|\bkey)\b) [^}}>\n] | (?<=[\w"]),?\r?\n | \{{\r?\n ){{1,200}}?
        (?: (?:\b(?i:(?:parameter|option|output|secret)?_?value)|\bdefault(?=[ ]*+=)|\bcontent(?==))
            {QUOTE}?[ ]{{0,20}}+[:=][ ]{{0,20}}+ | --(?:value|body|secret-string)[ =] ) )
    {VALUE}
"""
_BELOW = rf"""{_CLOSED} (?:[ ]?(?:=>|[:=]) [ ]?(?:[|>][-+]?|[\[(\\])?)? [ ]{{0,8}} (?:\n[^\n]{{0,200}}+(?<=[-=─]{{3}}))?
    (?:{BREAK}{PREFIX}){{1,2}} (?:\d++\)[ ]|string\(\d++\)[ ])? {VALUE}
    (?=,?[ \t]{{0,8}}(?:{BREAK}|$))"""
_IN_PROSE = rf"""{_CLOSED} (?: [ ][^\s]{{1,80}}? ){{0,8}}?
    (?: :[ ]{{1,8}}+ | \.?{BREAK}[^\n]{{0,40}}?[vV]alue:[ ] | [ ](?:is|was|to|as|now|=)[ ] ) (?:\*\*)?
    (?=\S{{0,60}}?\d) (?: {QUOTED} | (?P<word> (?:(?!\*\*|[.,]?(?:\s|$)|\\n)[^\s"'`]){{6,500}}+ ) )"""
_FIELD_BEFORE = (
    rf"""(?i:value){QUOTE}?[ ]?[:=][ ]?{QUOTED} ,?\s{{1,40}}+ {QUOTE}?(?i:name|key){QUOTE}?[ ]?[:=][ ]?{QUOTE}$"""
)
_FIELD_CUES = r"value|default|content=|<string>|--body|--secret-string"
_LABEL = rf"(?i:name|key|id|variable|output|set|property)(?:{QUOTE}?[ ]*+[:=>]|[ ])[ ]*+{QUOTE}?(?:[\w/.:-]*[/:])?$"
_NEXT_LINE = rf"[^\n]{{0,120}}+ \n{{1,2}} {PREFIX} (?:send\ (?:--\ )?\")? ([^\s\"\\]{{8,200}}?) (?:\\r\")? (?=\r?\n|$)"
_LATER_WORD = rf"""(?:[ ]++[^\s]{{1,40}}+){{0,4}}? [ ]++ (?::[ ])? {QUOTE}? (?=\S{{0,60}}?\d)
    ((?:(?![.,]?(?:\s|$))[^\s"'`\\]){{8,200}}+)"""
_PAIR = r"""[^\n:]{0,30}+ : [ ]{1,8}+ [\w.@-]{1,64}+ (?:[ ]?/[ ]?|:) (\S{7,200}+)"""
_PHRASE = r"[ ]?[:=][ ]? ( [a-z]{3,12}+ (?:[ ][a-z]{3,12}+){3,30}+ ) (?=[ \t]*+(?:\r?\n|$))"

_EXPRESSION = r"""
    [A-Za-z_$&*!][\w.?]*+(?:[(\[{<].*|::.*|->.*) | [(\[{].* | (?:self|this|args|os|process|settings|var|local|data)\..*
    | [A-Za-z_]++\w*+(?:\.[A-Za-z_]{2}\w*+)++!?
"""
_VARIABLE = r"[*&:@]?[A-Za-z_]++(?:\.[A-Za-z_]\w*+)*+[.:]?"
_END_OF_ENTRY = r"""[ \t]{0,40}(?:$|[\r\n\#,}"']|\\[n"])"""
_BLAMED = r"(?i)(?:unexpected|expected|invalid|illegal|unknown|unrecognized|bad)\ $"
_SETTER = r"(?:config(?:ure)?\ set|\bENV|\bsetx|\bsetenv|\bset\ -\w++|CONFIG\ SET)\ (?:\S*[:/])?$"
_PROSE = r"""is|are|was|and|or|to|for|with|in|if|must|can|cannot|requires|flag|option|argument|[A-Z_]+\]?|the|on|as
    |instead|when|not|from|via|value|will|should|that|only|[a-z]++[.:]"""
_DIRECTIVES = ("requirepass", "masterauth", "rootpw", "bindpw", "auth_pass")

_Reader = Callable[[Text, Mention], Span | None]


def find(text: Text) -> Iterator[Span]:
    read_to = 0
    for mention in text.mentions:
        if mention.start < read_to:
            continue
        for read in _READERS:
            if span := read(text, mention):
                yield span
                read_to = span[1] if span[0] - mention.end < 8 else read_to
                break
        if changed := _value(text, mention, _CHANGED, values.suits):
            yield changed


def _assigned(text: Text, mention: Mention) -> Span | None:
    """`name=value` and `name: value` are also how code and messages are written."""
    if not (found := _after(text, mention, _ASSIGNED)) or text.before(mention.start, 4) == "etc/":
        return None
    start, end = last_group(found)
    is_bare = found.lastgroup == "bare"
    if is_bare and start == found.end("sign") and _is_a_setting(text, mention, found["sign"]):
        whole = pattern(_WHOLE_WORD).match(text.whole, start, mention.reach)
        end = max(end, whole.end()) if whole and whole[0][-1] not in "\"'`," else end
    value, told = text.whole[start:end], Tells.PASSWORD if found["scheme"] else mention.tells
    if not values.suits(told, value) or value.lower() == mention.name.lower():
        return None
    if pattern(_BLAMED).search(text.before(mention.start, 14)) and not values.is_random(value):
        return None
    if not is_bare:
        return None if found["quote"] == "`" and not values.is_generated(value) else (start, end)
    if _is_code(text.whole, mention.name, found["sign"], (start, end)):
        return None
    is_entry = found["sign"].strip() in ("=", ":=", ":-") or pattern(_END_OF_ENTRY).match(text.whole, end)
    return (start, end) if is_entry or values.is_generated(value) else None


def _flag(text: Text, mention: Mention) -> Span | None:
    """`--password abc` holds a secret; `--password PASSWORD` and `--password is required` do not."""
    name, before = mention.name, text.before(mention.start, 80)
    is_directive = name in _DIRECTIVES and not before.strip(" \t0123456789:→+-")
    is_flag = name.startswith("-") and (name[1] == "-" or not before[-1:].isspace() or bool(before.strip()))
    if not (is_flag or is_directive or (before[-1:] in " :/" and pattern(_SETTER).search(before))):
        return None
    if not (found := _after(text, mention, _FLAG)):
        return None
    value = text.whole[slice(*last_group(found))]
    goes_on = value.isalpha() and pattern(rf"\ (?:{_PROSE})\ [a-z]").match(text.whole, found.end())
    if found.lastgroup == "bare" and (goes_on or pattern(_PROSE).fullmatch(value)):
        return None
    return last_group(found) if values.suits(mention.tells, value) else None


def _element(text: Text, mention: Mention) -> Span | None:
    is_in_tag = pattern(r"""<(?:\w++:)?$|<\w[^<>]*+(?<=["'])$""").search(text.before(mention.start, 80))
    return _value(text, mention, _ELEMENT, values.suits) if is_in_tag else None


def _next_field(text: Text, mention: Mention) -> Span | None:
    """The name is itself a value, as in `name: DB_PASSWORD`, and a field called `value` follows."""
    ahead = text.lowered[mention.end : mention.end + 220]
    if not pattern(_FIELD_CUES).search(ahead):
        return None
    is_labelled = ahead.startswith(('": {', "': {")) or pattern(_LABEL).search(text.before(mention.start, 80))
    return _value(text, mention, _NEXT_FIELD, values.suits) if is_labelled else None


def _field_before(text: Text, mention: Mention) -> Span | None:
    start = max(mention.start - 300, 0)
    if text.lowered.find("value", start, mention.start) < 0:
        return None
    found = pattern(_FIELD_BEFORE).search(text.whole, start, mention.start)
    return last_group(found) if found and values.may_suit(mention.tells, found["quoted"]) else None


def _pair(text: Text, mention: Mention) -> Span | None:
    """`Credentials: admin / x`."""
    return _value(text, mention, _PAIR, values.may_suit) if mention.name.lower().startswith("cred") else None


def _wrapped(text: Text, mention: Mention) -> Span | None:
    return _value(text, mention, _WRAPPED, values.may_suit)


def _beside(text: Text, mention: Mention) -> Span | None:
    """In a list, a call or a row, the next thing may as well be another name."""
    span = _value(text, mention, _BESIDE, values.may_suit)
    # `git log` and `ls` print hashes after any word.
    is_hash = span and values.is_hash_like(text.whole[slice(*span)]) and span[1] - span[0] < 20
    return None if is_hash else span


def _below(text: Text, mention: Mention) -> Span | None:
    return _value(text, mention, _BELOW, values.may_suit)


def _in_prose(text: Text, mention: Mention) -> Span | None:
    """`A temporary password is generated for root@localhost: x`."""
    if not mention.name.isalpha() and not mention.name.isupper():
        return None
    span = _value(text, mention, _IN_PROSE, values.may_suit)
    if span and mention.tells is not Tells.PASSWORD and not values.is_random(text.whole[slice(*span)]):
        return None
    return span


def _nearby(text: Text, mention: Mention) -> Span | None:
    """Some words on, or on the next line, as after a prompt or a command that prints it."""
    for joint in (_LATER_WORD, _NEXT_LINE):
        if (found := _after(text, mention, joint)) and values.is_strong(found[1]):
            return found.span(1)
    return None


def _phrase(text: Text, mention: Mention) -> Span | None:
    """Several plain words, which under any other name would be a message."""
    if mention.tells is not Tells.PASSWORD or not (found := _after(text, mention, _PHRASE)):
        return None
    is_named_so = mention.name.lower().endswith(("phrase", "mnemonic"))
    return found.span(1) if is_named_so or values.is_in_groups(found[1]) else None


_READERS: tuple[_Reader, ...] = (
    _phrase,
    _assigned,
    _flag,
    _element,
    _next_field,
    _field_before,
    _pair,
    _wrapped,
    _beside,
    _below,
    _in_prose,
    _nearby,
)


def _after(text: Text, mention: Mention, joint: str) -> re.Match[str] | None:
    return pattern(joint).match(text.whole, mention.end, mention.reach)


def _value(text: Text, mention: Mention, joint: str, suits: Callable[[Tells, str], bool]) -> Span | None:
    found = _after(text, mention, joint)
    return last_group(found) if found and suits(mention.tells, text.whole[slice(*last_group(found))]) else None


def _is_a_setting(text: Text, mention: Mention, sign: str) -> bool:
    """It has the line to itself."""
    before = text.before(mention.start, 200)
    if sign == "=" and mention.name.isupper():
        return not before.endswith(("?", "&", ";", ",", "(", '"', "'", "{"))
    return bool(pattern(PREFIX).fullmatch(before))


def _is_code(whole: str, name: str, sign: str, span: Span) -> bool:
    value, following = whole[slice(*span)], whole[span[1] : span[1] + 1]
    if pattern(_EXPRESSION).fullmatch(value) and not values.is_made_up(value):
        # A generated password may hold a bracket. Code closes it, or goes on after the argument.
        is_closed = value.endswith((")", "]", "}", "(", "[", "{", ">", ";")) or following not in ("", "\r", "\n", " ")
        return is_closed or not values.is_generated(value, 8) or not (values.is_random(value, 8) or "." not in value)
    if not pattern(_VARIABLE).fullmatch(value) or values.is_random(value, 12):
        return False
    if following in (",", ")"):
        return True
    if sign == "=":
        return not name.isupper() and value.lower().endswith(name.lower())
    return value.lower() == name.lower().rpartition(".")[2] or "." in name or bool(re.search(r"[_.]|[a-z][A-Z]", value))
