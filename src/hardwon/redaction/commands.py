"""The flags and operands that take a password in one program and something else in others, by the facts about it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hardwon.programs import Command, carried, known, program_name, unwrap
from hardwon.programs.facts import SECRET_KEYS, Facts
from hardwon.redaction import values
from hardwon.redaction.text import QUOTE, Span, Text, any_of, pattern

_MOST_WORDS = 100
_MOST_PROGRAMS = 4
_DEEPEST = 3
# Words are parted by spaces, or they are the items of a list as Python, JSON or Go prints it.
_NEXT_WORD = rf"""
    (?: (?:[ \t]|\\\r?\n)++ | ,\s{{0,40}}+(?={QUOTE}) )
    (?P<word> (?P<head>[^\s;&|"'`\\]{{0,300}}?(?<![\w/.])|-\w|) (?P<quote>{QUOTE})
                  (?P<quoted>(?:(?!(?P=quote))[^\n]){{0,4000}}+) (?P=quote)
            | (?: [^\s;&|"'`\\<>] | \\[^\snr"'] | [&;](?=\w++(?:\s|$)) (?<!&&) ){{1,2000}}+ )
"""


class _Word(NamedTuple):
    text: str
    """Without its quotes."""
    end: int
    quoted: Span | None = None

    def ending(self, length: int) -> Span:
        start = self.end - length
        if self.quoted and start < self.quoted[0]:
            return self.quoted
        return start, self.end


def find(text: Text) -> Iterator[Span]:
    return _within(text, 0, len(text.whole), _DEEPEST)


def _within(text: Text, at: int, end: int, depth: int) -> Iterator[Span]:
    programs = _programs(known())
    while found := programs.search(text.lowered, at, end):
        at = found.end()
        if re.search(r"[\w.-]$(?<!\\n)", text.before(found.start(), 2)):
            continue
        words = [_Word(found[0], at)]
        if closing := pattern(rf"{QUOTE}(?=,|[ ]{QUOTE})").match(text.whole, at, end):
            at = closing.end()
        while len(words) < _MOST_WORDS and (word := pattern(_NEXT_WORD).match(text.whole, at, end)):
            at = word.end()
            if word["quote"]:
                words.append(_Word(word["head"] + word["quoted"], word.end("quoted"), word.span("quoted")))
            else:
                words.append(_Word(word["word"], at))
        yield from _in_command(text, found.start(), words)
        for script in (word.quoted for word in words if word.quoted and depth):
            yield from _within(text, *script, depth - 1)


def _in_command(text: Text, start: int, words: Sequence[_Word]) -> Iterator[Span]:
    programs, texts = _programs(known()), [word.text for word in words]
    named = [at for at, word in enumerate(texts[:-1]) if programs.fullmatch(word.rpartition("/")[2].lower())]
    firsts = {texts[at]: at for at in reversed(named)}
    for at in sorted({*firsts.values(), *named[:2]})[:_MOST_PROGRAMS]:
        command = unwrap(texts[at:])
        command = command.wrappers[0] if command.wrappers else command
        spans = _secret_spans(command, words[at + 1 : at + 1 + len(command.args)])
        given = {span: value for span in spans if _may_be_secret(value := text.whole[slice(*span)])}
        sure = [span for span, value in given.items() if values.is_password_like(value)]
        is_run = len(sure) < len(given) and _is_run(command.program, [*_words_before(text, start), *texts[: at + 2]])
        yield from given if is_run else sure


def _may_be_secret(value: str) -> bool:
    """Ports, patches and further flags are none."""
    return not (values.is_stand_in(value) or pattern(r"[\d.]++(?::[\d.]++)++(?:/\w++)?|[-{].*").fullmatch(value))


def _secret_spans(command: Command, words: Sequence[_Word]) -> Iterator[Span]:
    for key in SECRET_KEYS:
        for form in command.matching(key):
            rest = command.after(form)
            for flag in form.flags:
                chosen = {"<operand>": rest[:1], "<last>": rest[-1:]}.get(flag)
                given = _given(flag, words) if chosen is None else ((w, w.text) for w in words if w.text in chosen)
                for word, value in given:
                    secret = value if key == "flags.secret" else "".join(re.split("[:%,/]", value, maxsplit=1)[1:])
                    if value.endswith(":") and not secret and values.is_random(value[:-1]):  # a key as the user
                        yield word.end - len(value), word.end - 1
                    elif secret and (key == "flags.secret" or "://" not in value):
                        start, end = word.ending(len(secret))
                        is_addressed = key == "flags.login" and chosen is not None and "@" in secret
                        yield start, start + secret.rindex("@") if is_addressed else end


def _given(flag: str, words: Sequence[_Word]) -> Iterator[tuple[_Word, str]]:
    """`-p*` takes only a value that is attached to it. Other short flags take one either way, or end a bundle."""
    name = flag.removesuffix("*")
    for word, following in zip(words, [*words[1:], None], strict=True):
        is_bundle = word.text[-1:] == name[1:] and pattern("-[sSfLkvixX]{1,5}.").fullmatch(word.text)
        if word.text == name or is_bundle:
            if following and name == flag:
                yield following, following.text
        elif word.text.startswith(name if len(name) == 2 or name != flag else f"{name}="):
            yield word, word.text[len(name) :].removeprefix("=")


def _words_before(text: Text, start: int) -> list[str]:
    before = re.sub(r"""["'], ?["']""", " ", text.before(start, 300))
    words = re.split(r"""[;&|("'`]|\\n""", before)[-1].split()
    return words[:-1] if before.endswith("/") else words


def _is_run(program: str, words: list[str]) -> bool:
    """The first known program decides: in `ssh mongo -p 2222`, `mongo` is only a host."""
    facts, names = known(), map(program_name, words)
    first = next((at for at, name in enumerate(names) if name in facts.said_of or name in facts.take_secrets), 0)
    outer = unwrap(words[first:])
    commands = [outer, *outer.wrappers, *(unwrap(inner) for inner in carried(outer) if inner)]
    return any(command.program == program for command in commands)


@lru_cache(maxsize=1)
def _programs(facts: Facts) -> re.Pattern[str]:
    names = facts.take_secrets
    grouped = any_of(sorted(names | {alias for alias, name in facts.aliases.items() if name in names}))
    return re.compile(rf"""(?:{grouped})(?:\.exe)?(?![^\s"'\\])""")
