"""Pick the lines that state why a command failed."""

import re
from dataclasses import dataclass
from functools import cached_property

from hardwon.learn.errors.findings import read_finding
from hardwon.learn.errors.frames import Frame, read_frames
from hardwon.learn.errors.lines import indent_of, roles_of
from hardwon.learn.errors.masks import mask, says_little
from hardwon.learn.errors.output import plain_lines
from hardwon.learn.errors.tracebacks import exception_line
from hardwon.learn.errors.wordings import Role

_MAX_LINES = 4
_MAX_DETAILS = 2
_MAX_ASIDES = 8
_ASIDE_LENGTH = 240
_MAX_GAP = 15
"""Errors further apart than this many lines are separate reports."""
_STATING = (Role.ERROR, Role.COMPLAINT)
_KILLED = re.compile(r"(?i)(?:the )?(?:command |process )?timed out (?:and has been killed|after \d)")
_EDIT_REFUSED = re.compile(r"String to replace not found|Found \d+ matches of the|No changes to make|apply_patch verif")
_LOCATED_FILE = re.compile(
    r'File "([^"]+)", line|(?<![\w./-])([\w./-]+\.[a-zA-Z]\w{0,5})(?::\d|\(\d+,| (?:on )?line \d)'
)
_INSTALLED = re.compile(
    r"""site-packages|dist-packages|node_modules|/lib/(?:python|ruby|perl)|/gems/|^/usr/|^<|\.(?:pyx|pxi)\b"""
)


@dataclass(frozen=True)
class ToolOutput:
    """An output, read line by line."""

    output: str

    @cached_property
    def lines(self) -> list[str]:
        return plain_lines(self.output)

    @cached_property
    def roles(self) -> list[Role]:
        return roles_of(self.lines)

    @cached_property
    def exception(self) -> int | None:
        return exception_line(self.lines)

    @cached_property
    def cause(self) -> list[str]:
        distinct: dict[str, str] = {}
        for number in self._cause_numbers():
            line = " ".join(self.lines[number].split()).removeprefix("E ")
            is_cut_repeat = line.endswith("...") and any(earlier[:12] in line for earlier in distinct.values())
            if not is_cut_repeat:
                distinct.setdefault(mask(line), line)
            if len(distinct) == _MAX_LINES:
                break
        return list(distinct.values())

    @property
    def asides(self) -> list[str]:
        """The lines around the cause that say something."""
        stated = self._cause_numbers()
        others = [number for number, role in enumerate(self.roles) if role is not Role.NOISE and number not in stated]
        nearest = sorted(others, key=lambda number: abs(number - stated[0]))[:_MAX_ASIDES] if stated else []
        return [" ".join(self.lines[number].split())[:_ASIDE_LENGTH] for number in sorted(nearest)]

    @cached_property
    def frames(self) -> list[str]:
        """The files that the output points into, in the order printed."""
        return [found[1] or found[2] for line in self.lines[-200:] for found in _LOCATED_FILE.finditer(line)]

    @cached_property
    def traceback(self) -> list[Frame]:
        return read_frames("\n".join(self.lines))

    @cached_property
    def places(self) -> list[Frame]:
        """The frames of a Python traceback that are the project's own."""
        return [frame for frame in self.traceback if not _INSTALLED.search(frame.path)]

    @property
    def site(self) -> str:
        """The code of the last such frame, or the line that a linter quotes below its finding."""
        if self.places:
            return self.places[-1].code
        quoted = (
            self.lines[number + 1 : number + 2] for number in self._cause_numbers() if read_finding(self.lines[number])
        )
        return " ".join("".join(next(quoted, [])).split())

    @property
    def raiser(self) -> str:
        """The file and function that raised a Python exception."""
        if not self.traceback:
            return ""
        return f'File "{self.traceback[-1].path}", in {self.traceback[-1].function}'

    @property
    def own_files(self) -> list[str]:
        """Those that are the project's, not an installed package's."""
        return list(dict.fromkeys(path for path in self.frames if not _INSTALLED.search(path)))

    def numbers(self, *roles: Role) -> list[int]:
        return [number for number, role in enumerate(self.roles) if role in roles]

    def _cause_numbers(self) -> list[int]:
        if killed := [number for number, line in enumerate(self.lines[:2]) if _KILLED.match(line)]:
            return killed
        if self.lines and _EDIT_REFUSED.match(self.lines[0]):
            return [0]  # the rest quotes the code that was to be replaced
        if self.exception is not None:
            return [self.exception, *self._details(self.exception, only_if_needed=True)]
        if findings := [number for number, line in enumerate(self.lines) if read_finding(line)]:
            return findings[:1]  # each is a mistake of its own, and they seldom come together twice
        if tests := [number for number, line in enumerate(self.lines) if line.startswith("--- FAIL: ")]:
            return tests  # the errors in a test's log are mostly those that it provokes
        stated = [number for first in self._last_report() for number in (first, *self._details(first))]
        if stated and not says_little([self.lines[number] for number in stated]):
            return sorted(set(stated))
        # Nothing is worded as a cause, as when warnings are errors or a tool has words of its own.
        unworded = self.numbers(Role.WARNING)[:_MAX_LINES] or self.numbers(Role.PLAIN)[-_MAX_DETAILS:]
        return sorted({*stated, *unworded}) or self.numbers(Role.VERDICT)[-1:] or self.numbers(Role.HINT)[:1]

    def _last_report(self) -> list[int]:
        stating = self.numbers(*_STATING)
        labelled = self.numbers(Role.ERROR)
        if not stating:
            return []
        last = first = stating.index(labelled[-1]) if labelled else len(stating) - 1
        while first and stating[first] - stating[first - 1] <= _MAX_GAP:
            first -= 1
        while last + 1 < len(stating) and stating[last + 1] - stating[last] <= _MAX_GAP:
            last += 1
        report = stating[first : last + 1]
        if len(report) > _MAX_LINES and labelled:
            return [number for number in report if self.roles[number] is Role.ERROR][: 4 * _MAX_LINES]
        return report[: 4 * _MAX_LINES]

    def _details(self, first: int, *, only_if_needed: bool = False) -> list[int]:
        """The lines that complete this one: those indented under it, or those that it announces."""
        line = self.lines[first]
        announces = line.endswith(":") or (says_little([line]) and not only_if_needed)
        if only_if_needed and not announces:
            return []
        is_open = not line.endswith(".")
        details: list[int] = []
        for number in range(first + 1, min(first + 6, len(self.lines))):
            following, role = self.lines[number], self.roles[number]
            if following.startswith("```") or (not following.strip() and (details or not announces)):
                break
            if role is Role.NOISE or (announces and role is Role.VERDICT and following.endswith(":")):
                continue
            if role not in (Role.PLAIN, *_STATING) or not (
                announces or (is_open and indent_of(following) > indent_of(line))
            ):
                break
            details.append(number)
            announces = following.endswith(":")
        return details[:_MAX_DETAILS]
