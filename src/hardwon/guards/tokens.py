"""Split a shell's script into words and operators. A hook has no time to load the learner's parser."""

import re
from collections.abc import Callable
from dataclasses import dataclass

_BLANK = re.compile(r"(?:[ \t\r]|\\\r?\n)*+(?:#[^\n]*+)?")
_OPERATOR = re.compile(r"\d{0,4}(?:<<<|<<-?|[<>]&|>>|>\||<>|[<>](?!\())|&>>?|;;&?|;&|&&|\|\||\|&|[;&|()\n]")
_BARE = re.compile(r"""[^ \t\r\n;&|()<>'"\\`$]++""")
_IN_QUOTES = re.compile(r'[^"\\`$]++')
_SINGLE = re.compile(r"""'([^']*+)'?|\$'((?:[^'\\]|\\.)*+)'?""", re.DOTALL)
_BACKTICKS = re.compile(r"`((?:[^`\\]|\\.)*+)`?", re.DOTALL)
_PARAMETER = re.compile(r"\$\{[^}$`]{0,500}+\}|\$\(\((?:[^()]|\([^()]{0,500}+\)){0,500}+\)\)")
_PARENTHESES = re.compile(r"\([^()]{0,5000}+\)")
_UNKNOWN = "$_"
"""What a substitution prints."""


@dataclass
class Token:
    text: str
    is_operator: bool = False
    is_quoted: bool = False
    body: str = ""
    """Of a here-document's delimiter, once its line has been read."""


END = Token("", is_operator=True)


class Tokens:
    """`substitute` reads the commands of a substitution from the tokens that it is given."""

    def __init__(self, text: str, substitute: Callable[["Tokens"], object]) -> None:
        self._text, self._at, self._substitute = text, 0, substitute
        self._ahead: Token | None = None
        self._delimiters: list[Token] = []

    def peek(self) -> Token:
        if self._ahead is None:
            self._ahead = self._next()
        return self._ahead

    def take(self) -> Token:
        token, self._ahead = self.peek(), None
        return token

    def take_if(self, *texts: str) -> bool:
        return self.is_at(*texts) and bool(self.take())

    def is_at(self, *texts: str) -> bool:
        """Quoted, an operator or a keyword is a word like any other."""
        return self.peek().text in texts and not self.peek().is_quoted

    def take_delimiter(self) -> Token:
        self._delimiters.append(delimiter := self.take())
        return delimiter

    def _next(self) -> Token:
        self._match(_BLANK)
        if self._at >= len(self._text):
            return END
        if not (operator := self._match(_OPERATOR)):
            return self._word()
        if operator[0] == "\n":
            self._read_bodies()
        return Token(operator[0].lstrip("0123456789"), is_operator=True)

    def _word(self) -> Token:
        parts, is_quoted = [], False
        while self._at < len(self._text):
            if bare := self._match(_BARE):
                parts.append(bare[0])
                if bare[0][-1] in "=/@!?*+" and (group := self._match(_PARENTHESES)):  # an array, or part of a path
                    parts.append(group[0])
                continue
            if single := self._match(_SINGLE):
                parts.append(single[1] or single[2] or "")
            elif self._skip('"'):
                parts.append(self._quoted(until='"'))
            elif self._skip("<(") or self._skip(">("):
                parts.append(self._substitution())
            elif self._text[self._at] in "\\`$":
                parts.append(self._special())
            else:
                break
            is_quoted = True
        return Token("".join(parts), is_quoted=is_quoted)

    def _quoted(self, until: str | None) -> str:
        parts = []
        while self._at < len(self._text) and not (until and self._skip(until)):
            plain = self._match(_IN_QUOTES)
            parts.append(plain[0] if plain else self._special(in_quotes=True))
        return "".join(parts)

    def _special(self, *, in_quotes: bool = False) -> str:
        if parameter := self._match(_PARAMETER):
            return parameter[0]
        if self._skip("$("):
            return self._substitution()
        if backticks := self._match(_BACKTICKS):
            self._substitute(Tokens(backticks[1], self._substitute))
            return _UNKNOWN
        is_escaped = self._skip("\\")
        character = self._text[self._at : self._at + 1]
        self._at += 1
        if is_escaped and character == "\n":
            return ""
        return f"\\{character}" if is_escaped and in_quotes and character not in '"\\`$' else character

    def _substitution(self) -> str:
        inner = Tokens(self._text, self._substitute)
        inner._at = self._at
        self._substitute(inner)
        self._at = inner._at
        return _UNKNOWN

    def _read_bodies(self) -> None:
        for delimiter in self._delimiters:
            closing = re.compile(rf"^[ \t]*+{re.escape(delimiter.text)}(?:[ \t\r]*+$|(?=\)))", re.MULTILINE)
            found = closing.search(self._text, self._at)
            start, end = found.span() if found else (len(self._text), len(self._text))
            delimiter.body, self._at = self._text[self._at : start], end
            if not delimiter.is_quoted:  # the shell then runs its substitutions
                delimiter.body = Tokens(delimiter.body, self._substitute)._quoted(until=None)
        self._delimiters = []

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _skip(self, text: str) -> bool:
        if found := self._text.startswith(text, self._at):
            self._at += len(text)
        return found
