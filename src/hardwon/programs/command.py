"""One command, and what the facts say of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from posixpath import basename

from hardwon.programs.facts import Facts, known
from hardwon.programs.forms import ANY_PROGRAM, Form, Operand, fits
from hardwon.programs.traits import FlagKind, Trait

ASSIGNMENT = re.compile(r"(?:\$env:)?[A-Za-z_]\w*\+?=")

_MAX_ARGS = 200
_MAX_VERBS = 4
_WINDOWS_ENDING = re.compile(r"\.(?:exe|cmd|bat)$")
_VERSION = re.compile(r"-?\d[\d.]*$")
_PLAIN = re.compile(r"[a-zA-Z][a-zA-Z\d:_-]{0,40}")
_SCRIPT = re.compile(r"\.(?:py|[cm]?[jt]s|rb|php|pl|lua|sh|ps1|exs|r|jl)$|^artisan$", re.IGNORECASE)
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z\d]*")
_ASKING_FLAG = re.compile(
    r"--?(?:help|version|dry-?run|dryrun|collect-only|syntax-check|what-?if|preview|check-only)(?:=\w+)?|-h"
    r"|--(?:list|show|print|get|dump|describe|status|info|explain|fingerprint)(?!-errors)[\w-]*"
)
_TAKE_VALUES = ("flags.value", "flags.test_filter", "flags.code", "flags.package", "flags.extra_package")
# A dry run does none of these.
_DEEDS = ("destroys", "opens_up", "installs", "records", "brings_code", "undoes", "deploys")


def program_name(spelled: str) -> str:
    """`/usr/bin/Python3.11` is `python`, and `npm.cmd` is `npm`."""
    name = _WINDOWS_ENDING.sub("", basename(spelled.replace("\\", "/")).lower()[:100])
    aliases = known().aliases
    return aliases.get(name) or aliases.get(_VERSION.sub("#", name), name)


def parts_of(name: str) -> list[str]:
    """`db:resetAll` gives db, reset and all."""
    return [part.lower() for part in _PART.findall(name[:100])]


@dataclass(frozen=True)
class Command:
    program: str
    args: tuple[str, ...] = ()
    launcher: tuple[str, ...] = ()
    """What comes before the arguments: variables, wrappers, and the program as it was spelled."""
    wrappers: tuple["Command", ...] = ()
    """Each launcher, with its own arguments and the name of the program that it starts."""
    facts: Facts = field(default_factory=known, compare=False, repr=False)
    _traits: dict[Trait, bool] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def family(self) -> str:
        return self.facts.families.get(self.program, "")

    def does(self, trait: Trait) -> bool:
        if trait not in self._traits:  # many rules ask the same
            self._traits[trait] = self._does(trait)
        return self._traits[trait]

    def _does(self, trait: Trait) -> bool:
        if trait == "fetches_and_runs" and any(wrapper.does(trait) for wrapper in self.wrappers):
            return True
        if not (self.matching(f"does.{trait}") or self._is_named_for(trait)):
            return False
        return not self.matching(f"does_not.{trait}") and not (trait in _DEEDS and self.does("rehearses"))

    def matching(self, key: str) -> list[Form]:
        """The forms under a key that it fits: its program's own, then those for any program."""
        forms = self.facts.forms(key, self.program)
        if (general := self.facts.forms(key, ANY_PROGRAM)) and not self.facts.always(self.program, "idles", "views"):
            forms = forms + [form for form in general if not form.path or self._takes_verbs]
        return list(filter(self._fits, forms)) if forms else []

    def _fits(self, form: Form) -> bool:
        if form.path and form.end_in(self.operands) is None:
            return False
        return not (form.marks or form.unless) or form.has_marks(self._marks)

    @cached_property
    def only_asks(self) -> bool:
        """It asks for help, a listing or a dry run, and does not do the program's work."""
        flags = (arg for arg in self.args if arg not in ("-h", "--version") or arg == self.args[-1])
        return any(map(_ASKING_FLAG.fullmatch, flags)) or self.does("asks")

    @cached_property
    def verb(self) -> tuple[str, ...]:
        """The words that say what it does: `rollout status`, `run lint:fix`, `manage.py migrate`."""
        if self.scripts:
            words = [operand.word for operand in self.operands]
            leading = (one.word for one in self.operands[: words.index(self.scripts[0])] if self._is_verb(one.word))
            return (*leading, *self.scripts)
        if self.facts.always(self.program, "interprets"):
            if not self.operands or not _SCRIPT.search(self.operands[0].word):
                return ()
            script = basename(self.operands[0].word)
            following = self._verb_in(self.operands[1:]) if "test" not in script else ()  # those are tests' names
            return (script, *(following if any(map(self._is_verb, following)) else ()))
        return self._verb_in(self.operands) if self._takes_verbs else ()

    @cached_property
    def scripts(self) -> tuple[str, ...]:
        """The project's scripts or targets that it runs by name."""
        for form in self.matching("script_runners")[:1]:
            names = [one.word for one in self.operands[(form.end_in(self.operands) or 1) - 1 :]]
            names = [name for name in names if not ASSIGNMENT.match(name)]
            return tuple(names[: _MAX_VERBS if form.path[-1:] == ("<scripts>",) else 1])
        return ()

    @property
    def test_filter(self) -> str:
        """The pattern that picks which tests run, or nothing when all do."""
        if not self.does("tests"):
            return ""
        forms = self.matching("flags.test_filter")
        for form in [form for form in forms if not form.text.startswith(ANY_PROGRAM)] or forms:
            values = self.after(form) if form.flags == ("<operand>",) else self._values(form.flags)
            if values:
                return values[0]
        return ""

    @property
    def packages(self) -> list[str]:
        """What it and its launchers install, or fetch and run, as it is written."""
        named = [name for wrapper in self.wrappers for name in wrapper.packages] + self.values("extra_package")
        if self.does("installs"):
            return named + [word for form in self.matching("does.installs")[:1] for word in self.after(form)]
        for form in self.matching("does.fetches_and_runs")[:1]:
            named += self.values("package") or self.after(form)[:1]
        return named

    def values(self, kind: FlagKind) -> list[str]:
        """What it gives to the flags of one kind, or has as such operands."""
        forms = self.matching(f"flags.{kind}")
        operands = [word for form in forms if "<operand>" in form.flags for word in self.after(form)]
        return self._values([flag for form in forms for flag in form.flags]) + operands

    def after(self, form: Form) -> list[str]:
        return [operand.word for operand in self.operands[form.end_in(self.operands) :]]

    @cached_property
    def operands(self) -> tuple[Operand, ...]:
        """The arguments that are neither flags nor known to be their values."""
        return tuple(item for item in self.items if isinstance(item, Operand))

    @cached_property
    def spellings(self) -> list[list[str]]:
        """Groups of flags, or of first operands, that mean the same."""
        return [" ".join(form.flags).split("|") for form in self.matching("spellings")]

    def flags_in(self, arg: str) -> list[str]:
        """`-xk` is `-x` and `-k`, and `-XPUT` is `-X=PUT`."""
        if arg[:2] == "--" or len(arg) < 3 or arg.partition("=")[0] in self.value_flags:
            return [arg]
        if not self.facts.always(self.program, "bundles_flags"):
            return [arg]
        flags: list[str] = []
        for at, letter in enumerate(arg[1:12], start=2):
            if f"-{letter}" in self.value_flags and arg[at:]:
                return [*flags, f"-{letter}={arg[at:]}"]
            flags.append(f"-{letter}")
        return flags

    @cached_property
    def value_flags(self) -> frozenset[str]:
        forms = (form for key in _TAKE_VALUES for form in self.facts.forms(key, self.program))
        fitting = (form for form in forms if all(any(fits(term, arg) for arg in self.args[:20]) for term in form.path))
        return frozenset(flag for form in fitting for flag in form.flags)

    @cached_property
    def items(self) -> list[Operand | str]:
        """Operands, and flags with the value that they are known to take."""
        items: list[Operand | str] = []
        args, may_be_value = iter(self.args[:_MAX_ARGS]), False
        for arg in args:
            if not arg.startswith("-"):
                items.append(Operand(arg, may_be_value))
                may_be_value = False
                continue
            *first, last = self.flags_in(arg)
            last += f"={next(args, '')}" if last in self.value_flags else ""
            items += [*first, last]
            may_be_value = "=" not in last and last != "--"
        return items

    def _with_values(self) -> Iterator[str]:
        """Each flag as `flag=value`, where it has or may have one."""
        for item, following in pairwise([*self.items, ""]):
            if isinstance(item, str):
                yield f"{item}={following.word}" if isinstance(following, Operand) and following.may_be_value else item

    def _values(self, flags: Sequence[str]) -> list[str]:
        given = (flag.partition("=") for flag in self._with_values()) if flags else ()
        return [value for flag, _, value in given if flag in flags and value]

    @cached_property
    def _marks(self) -> set[str]:
        flags = [flag[:500] for flag in self._with_values()]
        variables = filter(ASSIGNMENT.match, self.args if self.program == "export" else self.launcher)
        return {*flags, *(flag.partition("=")[0] for flag in flags), *(one.removeprefix("$env:") for one in variables)}

    @cached_property
    def _takes_verbs(self) -> bool:
        return not self.facts.always(self.program, "takes_no_verb", "idles", "views", "queries", "changes", "is_shell")

    def _is_verb(self, word: str) -> bool:
        return not self.facts.verbs.isdisjoint(parts_of(word))

    def _verb_in(self, operands: Sequence[Operand]) -> tuple[str, ...]:
        """Nouns lead up to a verb, and what follows the verb is its object."""
        groups = self.facts.words("groups")
        least = 2 if self.facts.always(self.program, "takes_two_verbs") else 1
        words: list[str] = []
        for word, may_be_value in operands[:12]:
            is_known = word.lower() in self.facts.verbs | groups and word not in self.facts.words("also_nouns")
            if may_be_value and not (is_known or (":" in word and _PLAIN.fullmatch(word) and self._is_verb(word))):
                continue
            is_dotted = word.rpartition(".")[2] in self.facts.verbs  # `ecto.reset`, unlike `reset.ts`
            if not _PLAIN.fullmatch(word.replace(".", ":") if is_dotted else word) or len(words) == _MAX_VERBS:
                break
            if words and words[-1] in self.facts.verbs and len(words) >= least and not self._is_verb(word):
                return tuple(words)  # `migrate` leads to `reset`, but not to an app's name
            words.append(word)
            if word in groups:
                least = max(least, len(words) + (word not in self.facts.verbs))
            elif len(words) >= least and (self._is_verb(word) or self.facts.always(self.program, "takes_one_verb")):
                return tuple(words)
        return tuple(words if words and words[-1] in groups else words[:least])

    def _is_named_for(self, trait: Trait) -> bool:
        """Its verb, or the name of the script that it runs, is a word for the trait."""
        if not (words := self.facts.words(trait)):
            return False
        names = [*(self.scripts or self.verb[-1:]), *filter(_SCRIPT.search, self.verb[:1])]
        spelled = "".join(self.launcher[-1:])
        if _SCRIPT.search(self.program) or ("/" in spelled and not spelled.startswith(("/", "~")) and not self.family):
            names.append(self.program)
        for parts in (parts_of(_SCRIPT.sub("", name)) for name in names):
            # `list-deleted` and `test_reset` only look.
            looks = trait in _DEEDS and bool(parts) and parts[0] in self.facts.words("looks")
            if not words.isdisjoint(parts if trait in _DEEDS else parts[:1] + parts[-1:]) and not (
                looks and (parts[0].startswith("test") or parts[0] not in self.facts.words("also_nouns"))
            ):
                return True
        return False
