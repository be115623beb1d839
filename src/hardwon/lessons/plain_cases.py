"""The lessons that need no model: the person asks for something to be remembered, or states a rule outright."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hardwon.learn.rules import Table
from hardwon.lessons.guarding import guard_in
from hardwon.lessons.sentences import as_statement, sentences_in, without_lead_in
from hardwon.lessons.stance import stance_of
from hardwon.lessons.turns import Turn
from hardwon.model.lessons import Saying

_LONGEST = 300
_LONGEST_TURN = 1200
"""A longer turn is a task's specification, and its rules are that task's."""

_REMEMBER = re.compile(
    r"""(?ix)^(?:(?:can|could|would)[ ]you[ ](?:please[ ])?|let'?s[ ])?
    (?: (?:always[ ])?remember(?![ ](?:when|how|what|the[ ]time|I|we[ ](?:had|did|were))\b) | make[ ]a[ ]note
      | for[ ](?:future[ ]reference|next[ ]time) | (?:new[ ]|house[ ]|project[ ]|team[ ])?rule(?=:)
      | (?:add|put|note|save|write|record|update|extend)[ ](?:(?:this|it|a[ ]\w+)[ ])?(?:(?:to|in|into)[ ])?
        (?:the[ ]|your[ ]|our[ ])?@?(?:(?:CLAUDE|AGENTS|GEMINI)\.md|memory|cursor[ ]rules)
        (?:[ ](?:and|to)[ ](?:add|note|mention)(?:[ ]a)?(?:[ ]\w+)??(?=[ ]that))?
        (?=:|,?[ ](?:that|to[ ]say|saying|(?:and|but|to)[ ]make[ ]sure)\b)(?:,?[ ](?:and|but|to)(?=[ ]make))? )
    (?:[ ](?:this|also|for[ ](?:the[ ])?(?:future|next[ ]time|later)))* [,:]?[ ]+ (?:(?:that|to[ ]say|saying|to)[ ])?"""
)
_REMEMBER_THIS = re.compile(
    r"(?i)(?:remember|note|keep in mind)(?: (?:this|that|it))?(?: for (?:the )?\w+(?: time)?)?\W*"
)
_FROM_NOW_ON = re.compile(
    r"(?i)(?:^|(?<=[,;:-] ))(?:from now on|going forward|in (?:the )?future|next time|as a rule),? "
    r"|,? (?:from now on|going forward)\W*$"
)
_CLAUSE = r"(?:^|[,;:] |[\u2013\u2014-] |\bso |\bbut )(?:please )?"
_WHO = (
    r"(?:(?:we|you) (?:should |must |need to |have to )?|I (?:want|need|expect|'d like) you to |make sure (?:to|you) )"
)
_TELLS = r"seem|get|got|have had|had|did|was|were|been|see|saw|said|knew|know|made|happen|\w+[^e]ed|\w+[^su]s"
_DESCRIBES = (
    r"the|an?|t?here|so|such|too|very|(?:up|down) for|\w*[aeiouy]\w*ing"
    r"|good|great|nice|fun|happy|glad|ready|full|welcome|(?:easy|hard|able) to"
)
"""An order goes on with a bare verb, unlike "always happy to help" and "never finishing"."""
_ABSOLUTE = re.compile(
    rf"(?i){_CLAUSE}{_WHO}?(?:always|never(?! mind)|only ever|(?:don'?t|do not) ever) "
    rf"(?!(?:{_TELLS}|{_DESCRIBES})\b)\S"
)
_RESTRICTION = re.compile(r"(?i)^(?:we|this (?:repo|project|codebase))\b.{3,80}, so (?:only|no|don'?t|do not) \S")
_EVERY_TIME = re.compile(r"(?i)^(?:whenever|every time|each time|any time) you .{3,100}?(?:, |\bplease |make sure )")
_CUSTOM = re.compile(
    r"(?i)^(?:(?:in|for|on) (?:this|our) (?:repo\w*|project|codebase|team),? \w"
    r"|(?:we|this (?:repo\w*|project|codebase)) (?:only |don'?t |do not |doesn'?t )?(?:uses?|allows?)\b"
    r".*(?:\bhere\b|\bnot\b|instead of|\bin this (?:repo|project|codebase))"
    r"|we (?:don'?t|do not) (?:use|allow|commit|push|merge)\b|our (?:convention|policy|rule) is\b)"
)
_EVERYWHERE = re.compile(
    r"(?i)\b(?:we should|make sure we|we need to|please)\b.*\bus(?:e|ing)\b.*\b(?:everywhere|wherever)"
)
_PREFERENCE = re.compile(r"(?i)^(?:(?:I|we) prefer\b.*\b(?:over|instead of|rather than)|prefer) \S")
_PROHIBITION = re.compile(
    r"(?i)^(?:(?:don'?t|do not) (?:forget|commit|push|force|amend|stash|rebase|merge|run|use|install|deploy|publish)\b"
    r"|(?:don'?t|do not) (?:add|write|leave|put) (?:\w+ )?(?:comments|emojis?|co-authored|docstrings|attribution)\b"
    r"|stop (?:us|add|writ|runn|committ|push|creat)ing\b)"
)
_REPROACH = re.compile(
    r"(?i)^(?:I(?:'ve| have)? (?:already )?(?:told|asked) you(?: before| already| twice)?|I keep telling you"
    r"|how many times (?:do|must) I (?:have to )?(?:tell you|say (?:it|this)))"
    r"(?:[,:]? (?=(?:not to|never|always|to (?:always|never|use))\b)|[,:] )(?:to )?"
)
_UNASKED = re.compile(
    r"(?i)^I (?:didn'?t|did not|never) (?:say|ask you|tell you)(?: to)? "
    r"(?=(?:commit|push|merge|deploy|delete|publish)\b)"
)
_UNWANTED = re.compile(
    r"(?i)(?:^|(?<=, ))we (?:don'?t|do not) want\b(?! (?:to )?(?:\w+ )?(?:it|this|that)\b).*"
    r"|(?:^|(?<=, ))we \w+ed .{3,80} on purpose"
)
_JUST_NOW = re.compile(
    r"(?i)\b(?:for now|right now|just now|yet|today|this time|just this once|for the moment|until I"
    r"|(?:for|in|on) this (?:one|task|change|PR|branch|session|fix|case|run|test|function|step))\b"
)
_POINTS_AT = re.compile(
    r"(?i)^(?:(?:do not|don'?t|never|always|stop|we|you|should) )*\w+ (?:it|this|that|these|those|them)\b"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    """Without its lead-in."""
    is_pointed_at: bool = False
    """The sentence beside it is "Remember this"."""

    @property
    def is_question(self) -> bool:
        return self.text.rstrip(") ").endswith("?")


PLAIN: Table[Sentence, str] = Table("lesson", "", "Nothing marks the sentence as more than this task's.")
"""The verdict is the lesson's wording, or empty."""


def plain_sayings(turn: Turn) -> Iterator[Saying]:
    quotes = sentences_in(turn.words) if len(turn.words) <= _LONGEST_TURN else []
    texts = [without_lead_in(quote) for quote in quotes]
    asks = [at for at, text in enumerate(texts) if _REMEMBER_THIS.fullmatch(text)]
    meant = {at - 1 if at else 1 for at in asks}
    for at, quote in enumerate(quotes):
        wording = PLAIN.judge(Sentence(texts[at], is_pointed_at=at in meant)).verdict
        if wording and at not in asks and len(quote) <= _LONGEST and stance_of(wording).terms:
            yield Saying(finder="rule", quote=quote, statement=as_statement(wording))


@PLAIN.rule("", fires="Never mind the tests for now.", spares="Never skip the tests.")
def is_for_now(sentence: Sentence) -> bool:
    """The person says that it holds for this piece of work alone."""
    return _JUST_NOW.search(sentence.text) is not None


@PLAIN.decides(fires="Remember that staging is shared.", spares="Remember when staging broke?")
def asks_to_remember(sentence: Sentence) -> str | None:
    """The person asks for it to be kept, or to be written into the agents' instructions."""
    asked = _REMEMBER.match(sentence.text)
    rest = sentence.text[asked.end() :] if asked else ""
    if sentence.is_pointed_at and not sentence.is_question:
        return sentence.text
    return rest if " " in rest and (not sentence.is_question or sentence.text.lower().startswith("c")) else None


@PLAIN.decides(fires="I told you not to touch the lock file.", spares="I told you the build was red.")
def says_it_again(sentence: Sentence) -> str | None:
    """The person has had to say it before."""
    again = _REPROACH.match(sentence.text)
    return re.sub(r"^not to ", "do not ", sentence.text[again.end() :]) if again else None


@PLAIN.decides(fires="I didn't ask you to push.", spares="I didn't ask about the cache.")
def did_not_ask(sentence: Sentence) -> str | None:
    """The agent took a step that is the person's to take."""
    unasked = _UNASKED.match(sentence.text)
    return f"Do not {re.split(r'[^a-z]', sentence.text[unasked.end() :].lower())[0]} unless asked" if unasked else None


@PLAIN.rule("", fires="Do we always squash?", spares="We always squash merges.")
def is_a_question(sentence: Sentence) -> bool:
    """A question about a rule is not the rule."""
    return sentence.is_question


@PLAIN.decides(fires="From now on, write commit subjects in English.", spares="Write the subject in English.")
def looks_ahead(sentence: Sentence) -> str | None:
    """It is said of all work to come."""
    ahead = _FROM_NOW_ON.search(sentence.text)
    if not ahead or re.search(r"(?i)\b(?:might|may|maybe|could|will|'ll|would|probably)\b", sentence.text):
        return None
    return sentence.text[: ahead.start()] + sentence.text[ahead.end() :]


@PLAIN.rule("", fires="Don't commit this file.", spares="Don't commit generated files.")
def points_at_the_screen(sentence: Sentence) -> bool:
    """Without the conversation, nobody can tell what "this" was."""
    return _POINTS_AT.match(sentence.text) is not None and not _CUSTOM.match(sentence.text)


@PLAIN.decides(fires="Never edit a migration that has shipped.", spares="It never finishes on my machine.")
def states_a_rule(sentence: Sentence) -> str | None:
    """An order with "always" or "never", a restriction with its reason, or a thing to do every time."""
    if sentence.text.lower().startswith("let's") and (absolute := _ABSOLUTE.search(sentence.text)):
        return sentence.text[absolute.start() :].lstrip(",;:-\u2013\u2014 ")  # the rest was for this task
    is_rule = any(form.search(sentence.text) for form in (_ABSOLUTE, _RESTRICTION, _EVERY_TIME, _EVERYWHERE))
    return sentence.text if is_rule else None


@PLAIN.decides(fires="We use pnpm here, not npm.", spares="We used the cache in the last run.")
def tells_a_custom(sentence: Sentence) -> str | None:
    """It says how things are done in this project, or which of two ways the person prefers."""
    return sentence.text if _CUSTOM.match(sentence.text) or _PREFERENCE.match(sentence.text) else None


@PLAIN.decides(fires="Don't push without asking.", spares="Don't wait for the second retry.")
def forbids_a_way_of_working(sentence: Sentence) -> str | None:
    """It is about what the agent does with its tools, and not about what the program should do."""
    return sentence.text if _PROHIBITION.match(sentence.text) else None


@PLAIN.decides(fires="No, we don't want globals in handlers.", spares="We don't want that.")
def speaks_for_the_team(sentence: Sentence) -> str | None:
    """What "we" do not want, or did on purpose, was settled before this task."""
    settled = _UNWANTED.search(sentence.text)
    return settled[0] if settled else None


@PLAIN.decides(fires="Use uv instead of pip.", spares="Use a set instead of a list.")
def chooses_a_tool(sentence: Sentence) -> str | None:
    """A choice between two commands outlasts the task, unlike one between two ways to write some code."""
    guard = guard_in(sentence.text) if re.match(r"(?i)(?:use|run) ", sentence.text) else None
    return sentence.text if guard and guard.instead else None
