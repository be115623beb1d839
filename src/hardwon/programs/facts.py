"""Read the files of facts."""

import os
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import get_args

from hardwon.programs.forms import ANY_PROGRAM, Form
from hardwon.programs.traits import FlagKind, ToolKind, Trait, WordClass

_SHIPPED = Path(__file__).parent / "data"
_TRAITS = get_args(Trait)
_PRINTED = ("secrets", "hashes", "code")
SECRET_KEYS = ("flags.secret", "flags.login")


class FactsError(ValueError):
    """A file of facts cannot be used."""


class Facts:
    """What all the files say. Lists add up, and where a name has one value, the later file's holds."""

    def __init__(self) -> None:
        self.aliases: dict[str, str] = {}
        self.families: dict[str, str] = {}
        self.reached_through: dict[str, re.Pattern[str]] = {}
        self.distributions: dict[str, str] = {}
        self.missing_modules: list[re.Pattern[str]] = []
        self.tools: dict[str, str] = {}
        self.verbs: set[str] = set()
        """Every word that is known to say what a command does."""
        self._forms: dict[str, dict[str, list[Form]]] = {}
        self.said_of: dict[str, set[str]] = {}
        """The keys under which each program has forms. Most questions end here."""
        self.take_secrets: set[str] = set()
        """Kept apart, since where a program takes its password says nothing of what it does."""
        self._always: dict[str, set[str]] = {}
        self._words: dict[str, set[str]] = {}
        self._code: dict[str, list[re.Pattern[str]]] = {}

    def forms(self, key: str, program: str) -> list[Form]:
        """The forms of one program under a key of the files, such as `does.tests`."""
        return self._forms[key].get(program, []) if key in self._forms else []

    def always(self, program: str, *traits: Trait) -> bool:
        """Every use of the program has one of the traits."""
        return program in self._always and not self._always[program].isdisjoint(traits)

    def is_standard(self, program: str) -> bool:
        """Every machine has it."""
        return self.always(program, "is_standard", "views", "changes")

    def words(self, kind: Trait | WordClass) -> set[str]:
        return self._words.get(kind, set())

    def code(self, trait: Trait) -> list[re.Pattern[str]]:
        return self._code.get(f"code.{trait}", [])

    def sql(self, trait: Trait) -> list[re.Pattern[str]]:
        return self._code.get(f"sql.{trait}", [])

    def add_file(self, path: Path) -> None:
        try:
            raw = path.read_bytes()
            tables = tomllib.loads(raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))
        except (OSError, ValueError) as error:
            raise FactsError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
        for key, value in _entries(tables):
            try:
                self._add(key, value)
            except (ValueError, re.error) as error:
                raise FactsError(f"{path}: {'.'.join(key)}: {error}") from None

    def _add(self, key: tuple[str, ...], value: object) -> None:
        match key:
            case ["launchers" | "carriers" | "tool_runners" | "script_runners" as kind]:
                self._add_forms(kind, _texts(value))
            case ["does" | "does_not" as table, trait]:
                self._add_forms(f"{table}.{_one_of(trait, _TRAITS)}", _texts(value))
            case ["flags", kind, form]:
                self._add_forms(f"flags.{_one_of(kind, get_args(FlagKind))}", [form], *_text(value).split())
            case ["prints", kind]:
                self._add_forms(f"prints.{_one_of(kind, _PRINTED)}", _texts(value))
            case ["spellings", form]:
                for group in _texts(value):
                    self._add_forms("spellings", [form], group)
            case ["words", kind]:
                words = _text(value).split()
                self._words.setdefault(_one_of(kind, _TRAITS + get_args(WordClass)), set()).update(words)
                self.verbs.update(() if kind in ("groups", "also_nouns") else words)
            case ["code" | "sql" as table, trait]:
                self._code.setdefault(f"{table}.{_one_of(trait, _TRAITS)}", []).extend(_patterns(value, re.IGNORECASE))
            case ["tools", kind]:
                self.tools |= dict.fromkeys(_text(value).lower().split(), _one_of(kind, get_args(ToolKind)))
            case ["missing_modules"]:
                self.missing_modules += _patterns(value)
                if not all(pattern.groups == 1 for pattern in self.missing_modules):
                    raise ValueError("each pattern needs one group, around the module's name")
            case ["aliases", program]:
                self.aliases |= dict.fromkeys(_text(value).lower().split(), program)
            case ["families", family]:
                self.families |= dict.fromkeys(_text(value).lower().split(), family)
            case ["reached_through", family]:
                self.reached_through[family] = re.compile(_text(value))
            case ["distributions", module]:
                self.distributions[module] = _text(value)
            case _:
                raise ValueError("there is no such key; docs/reference/programs.md lists them")

    def _add_forms(self, key: str, texts: list[str], *flags: str) -> None:
        for text in texts:
            form = Form.read(text, flags)
            for program in text.split()[0].lower().split("|"):
                if program == ANY_PROGRAM and form.is_bare and not flags:
                    raise ValueError("`*` alone would hold for every command")
                self._forms.setdefault(key, {}).setdefault(program, []).append(form)
                if key in SECRET_KEYS:
                    self.take_secrets.add(program)
                elif not key.startswith("prints."):
                    self.said_of.setdefault(program, set()).add(key)
                if form.is_bare and key.startswith("does."):
                    self._always.setdefault(program, set()).add(key.removeprefix("does."))


@cache
def known() -> Facts:
    """The shipped facts, and those of the files and folders that `MEM_PROGRAMS` names."""
    facts = Facts()
    added = filter(None, os.environ.get("MEM_PROGRAMS", "").split(os.pathsep))
    for place in [_SHIPPED, *map(Path, map(os.path.expanduser, added))]:
        for path in sorted(place.glob("[!.]*.toml")) if place.is_dir() else [place]:
            facts.add_file(path)
    return facts


def _entries(table: dict[str, object], *above: str) -> Iterator[tuple[tuple[str, ...], object]]:
    for key, value in table.items():
        yield from _entries(value, *above, key) if isinstance(value, dict) else [((*above, key), value)]


def _one_of(name: str, names: tuple[str, ...]) -> str:
    if name not in names:
        raise ValueError(f"{name!r} is none of {', '.join(sorted(names))}")
    return name


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("it must be a string")
    return value


def _texts(value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError("it must be a list of strings")
    return value


def _patterns(value: object, flags: int = 0) -> list[re.Pattern[str]]:
    return [re.compile(text, flags) for text in _texts(value)]
