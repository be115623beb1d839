"""Find the program behind variables, wrappers and runners."""

from collections.abc import Sequence

from hardwon.programs.command import ASSIGNMENT, Command, program_name
from hardwon.programs.facts import known
from hardwon.programs.forms import Form, fits

_MAX_WRAPPERS = 12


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


def carried(command: Command) -> list[Sequence[str]]:
    """The commands that it runs beside its own work: `ssh`'s, `docker run`'s and those of `find -exec`."""
    args = command.args
    found: list[Sequence[str]] = [] if (at := _first_end(command, "carriers")) is None else [args[at:]]
    flags = {flag for form in command.matching("flags.command") for flag in form.flags}
    for start in (at + 1 for at, arg in enumerate(args) if arg in flags):
        found.append(args[start : next((at for at in range(start, len(args)) if args[at] in (";", "+")), None)])
    return found


def _launched_at(command: Command) -> int | None:
    """Where among its arguments the command that it launches begins."""
    facts, args = known(), command.args
    if not args:
        return None
    if any(args[0] in form.flags for form in facts.forms("flags.module", command.program)):
        return 1 if args[1:] and "." not in args[1] else None
    if facts.always(command.program, "is_shell"):
        return None if args[0].startswith("-") else 0
    return _first_end(command, "launchers")


def _first_end(command: Command, key: str) -> int | None:
    ends = (_end_of(form, command) for form in known().forms(key, command.program))
    return next((end for end in ends if end is not None), None)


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
