"""Find the program behind variables, wrappers and runners."""

from collections.abc import Sequence

from hardwon.programs.command import ASSIGNMENT, Command, program_name
from hardwon.programs.facts import known
from hardwon.programs.forms import Form, fits
from hardwon.programs.traits import Trait

_MAX_WRAPPERS = 12
_MAY_LAUNCH = {"launchers", "carriers", "tool_runners", "flags.module", "does.is_shell"}
_SCRIPT_TRAITS: tuple[Trait, ...] = ("tests", "checks", "formats", "builds")


def unwrap(words: Sequence[str]) -> Command:
    wrappers: list[Command] = []
    at = 0
    while at < len(words):
        if ASSIGNMENT.match(words[at]):
            at += 1
            continue
        command = Command(program_name(words[at]), tuple(words[at + 1 :]), tuple(words[: at + 1]), tuple(wrappers))
        inner = _launched_at(command) if len(wrappers) < _MAX_WRAPPERS else None
        if inner is None:
            return command
        wrappers.append(Command(command.program, command.args[: inner + 1], command.launcher))
        at += inner + 1
    return Command("export", tuple(words))


def carried(command: Command) -> list[tuple[str, ...]]:
    """The commands that it runs beside its own work: `ssh`'s, `docker run`'s and those of `find -exec`."""
    args = command.args
    found = [] if (at := _first_end(command, "carriers")) is None else [args[at:]]
    flags = {flag for form in command.matching("flags.command") for flag in form.flags}
    for start in (at + 1 for at, arg in enumerate(args) if arg in flags):
        found.append(args[start : next((at for at in range(start, len(args)) if args[at] in (";", "+")), None)])
    return found


def script_of(command: Command) -> str:
    """The script of a `bash -c`, a `pwsh -Command` or a `cmd /c`."""
    if not command.does("is_windows_shell"):
        return next(iter(command.values("script")), "")
    flags = {flag.lower() for form in command.matching("flags.script") for flag in form.flags}
    at = next((at + 1 for at, arg in enumerate(command.args) if arg.lower() in flags), len(command.args))
    words = command.args[at:]
    return " ".join(f'"{word}"' if " " in word and len(words) > 1 else word for word in words)


def _launched_at(command: Command) -> int | None:
    """Where among its arguments the command that it launches begins."""
    facts, args = known(), command.args
    if not args or _MAY_LAUNCH.isdisjoint(facts.said_of.get(command.program, ())):
        return None
    if any(args[0] in form.flags for form in facts.forms("flags.module", command.program)):
        return 1 if args[1:] and "." not in args[1] else None
    if facts.always(command.program, "is_shell"):
        return None if args[0].startswith("-") else 0
    if (at := _first_end(command, "launchers")) is not None:
        return None if _names_a_script(command, args[at]) else at
    # `yarn jest` and `docker run app pytest` are there for the runner's sake; `docker run app sleep 9` is not.
    ends = (at for key in ("tool_runners", "carriers") if (at := _first_end(command, key)) is not None)
    return next((at for at in ends if facts.always(program_name(args[at]), "tests", "checks", "formats")), None)


def _names_a_script(command: Command, word: str) -> bool:
    """In `pdm run test`, `test` is the project's script, and no program."""
    is_named_so = ":" in word or any(word in known().words(trait) for trait in _SCRIPT_TRAITS)
    return is_named_so and word in command.scripts and not known().always(word, "tests")


def _first_end(command: Command, key: str) -> int | None:
    for form in command.facts.forms(key, command.program):
        if (not form.unless or form in command.matching(key)) and (end := _end_of(form, command)) is not None:
            return end
    return None


def _end_of(form: Form, command: Command) -> int | None:
    """Past the form's words and the flags among them, if a command follows."""
    path, args = list(form.path), command.args
    at = 0
    while at < len(args):
        if args[at].startswith("-"):
            at += 1 + (command.flags_in(args[at])[-1] in command.value_flags)
        elif not path:
            return at
        elif fits(path.pop(0), args[at]):
            at += 1
        else:
            break
    return None
