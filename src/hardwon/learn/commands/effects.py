"""Tell looking from changing: by program where it is a standard one, else by verb."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hardwon.learn.commands.call import Effect
from hardwon.learn.rules import Table
from hardwon.learn.words import is_file, split_words
from hardwon.programs import Command, Trait, known

_OUTPUT_FLAGS = ("-o", "-out", "--out", "-output", "--output", "-outfile", "--outfile")
_LOOKING_PREFIXES = ("show", "list", "describe", "print", "inspect")
_CHANGING_FLAG = re.compile(
    r"--(?:fix|write|in-place|import|add|set|unset|delete|remove|install|create|init|update|upgrade|kill|repair"
    r"|(?:quick-|full-)?gen(?:erate)?|quick|auto-?correct|daemon|reload)\b|--clear"
)
_IN_PLACE = re.compile(r"-[a-zA-Z0]{0,4}i.{0,8}|--in-place.*")


class Invocation(NamedTuple):
    command: Command
    stdin: str


EFFECTS: Table[Invocation, Effect] = Table("effect", Effect.UNKNOWN, "Nothing tells what it does.")


def effect_of(command: Command, stdin: str = "") -> Effect:
    return EFFECTS.judge(Invocation(command, stdin)).verdict


@EFFECTS.rule(Effect.CHANGE, fires="frob show -o report.txt", spares="grep -o a.b notes")
def names_an_output(run: Invocation) -> bool:
    """Whatever its verb, it writes the file that `-o` or `--output` names."""
    pairs = pairwise(word for arg in run.command.args for word in arg.split("=", 1))
    return any(flag in _OUTPUT_FLAGS and is_file(value) for flag, value in pairs) and not run.command.does("views")


@EFFECTS.rule(Effect.QUERY, fires="frob apply --dry-run", spares="frob apply")
def only_asks_about_it(run: Invocation) -> bool:
    """It asks for help, a listing or a dry run."""
    return run.command.only_asks and not run.command.does("views")


@EFFECTS.rule(Effect.CHANGE, fires="sed -i s/a/b/ a.conf", spares="sed -n 1p a.conf")
def is_known_to_change(run: Invocation) -> bool:
    """The facts say so, or it rewrites a file in place."""
    return bool(run.command.does("changes") or edited_in_place(run.command)) and not run.command.only_asks


@EFFECTS.rule(Effect.NONE, fires="sleep 2", spares="ls")
def idles(run: Invocation) -> bool:
    """It neither looks nor changes."""
    return run.command.does("idles")


@EFFECTS.rule(Effect.VIEW, fires="grep -rn Error logs", spares="git status")
def views(run: Invocation) -> bool:
    """It prints content, as `mem` does with the errors that it knows."""
    return run.command.does("views") or run.command.program == "mem"


@EFFECTS.rule(Effect.CHANGE, fires="python -c 'import os; os.mkdir(1)'", spares="python -c 'print(1)'")
def runs_code_that_writes(run: Invocation) -> bool:
    """Its code writes a file or changes the environment."""
    return bool(code := inline_code(*run)) and effect_of_code(code) is Effect.CHANGE


@EFFECTS.rule(Effect.QUERY, fires="python -c 'print(1)'", spares="python job.py")
def runs_other_code(run: Invocation) -> str:
    """Code on the command line is mostly a probe."""
    return inline_code(*run)


@EFFECTS.rule(Effect.CHANGE, fires="curl -X POST localhost/reload", spares="curl -o /dev/null localhost")
def sends(run: Invocation) -> bool:
    """A request that sends or saves something is more than a look."""
    return run.command.does("sends") and "/dev/null" not in run.command.args


@EFFECTS.rule(Effect.CHANGE, fires="frob check --fix", spares="frob check")
def has_a_changing_flag(run: Invocation) -> bool:
    """A flag such as `--fix` turns a check into a change."""
    return any(map(_CHANGING_FLAG.match, run.command.args))


@EFFECTS.rule(Effect.QUERY, fires="pytest tests/add", spares="frob add")
def is_known_to_query(run: Invocation) -> bool:
    """The facts say that it changes nothing, whatever words follow."""
    return run.command.does("queries")


@EFFECTS.rule(Effect.CHANGE, fires="psql -c 'grant select on a to b'", spares="psql -c 'select 1'")
def runs_sql_that_writes(run: Invocation) -> bool:
    """One statement that writes is enough."""
    return _holds_sql(run, "changes")


@EFFECTS.rule(Effect.QUERY, fires="psql -c 'select 1'", spares="psql -f a.sql")
def runs_sql_that_reads(run: Invocation) -> bool:
    """A query begins as one."""
    return _holds_sql(run, "queries")


@EFFECTS.rule(Effect.QUERY, fires="frob widgets list", spares="frob create list")
def has_a_looking_verb(run: Invocation) -> bool:
    """Tools share their verbs, and a script says what it does in its name: `./list-users`."""
    return _effect_of_words(run.command) is Effect.QUERY


@EFFECTS.rule(Effect.CHANGE, fires="python create_tables.py", spares="frob ponder")
def has_a_changing_verb(run: Invocation) -> bool:
    """Tools share their verbs, and a script says what it does in its name."""
    return _effect_of_words(run.command) is Effect.CHANGE


def edited_in_place(command: Command) -> list[str]:
    """The files that `sed -i` and its like rewrite."""
    if not command.does("edits_in_place") or not any(map(_IN_PLACE.fullmatch, command.args)):
        return []
    operands = [arg for arg in command.args if not arg.startswith("-")][1:]
    return [operand for operand in operands[:-1] if is_file(operand)] + operands[-1:]


def inline_code(command: Command, stdin: str) -> str:
    """The code of `python -c` or `node <<EOF`."""
    if not command.matching("flags.code"):
        return ""
    return next(iter(command.values("code")), "" if any(map(is_file, command.args)) else stdin)


def effect_of_code(code: str) -> Effect:
    return Effect.CHANGE if any(one.search(code[:20_000]) for one in known().code("changes")) else Effect.QUERY


def effect_of_verbs(words: Sequence[str]) -> Effect:
    facts = known()
    effect = Effect.UNKNOWN
    for word in words:
        if word in facts.words("acts_on_next"):
            return Effect.CHANGE
        if word in facts.words("looks") or word.startswith(_LOOKING_PREFIXES):
            return Effect.QUERY
        if word in facts.words("acts"):
            effect = Effect.CHANGE
    return effect


def _holds_sql(run: Invocation, trait: Trait) -> bool:
    texts = (text[:4000] for text in (*run.command.args, run.stdin) if not text.isidentifier())
    return any(pattern.search(text) for text in texts for pattern in known().sql(trait))


def _effect_of_words(command: Command) -> Effect:
    words = command.facts.words
    # What follows a flag may be its value, so it counts only as one of the plainest verbs.
    verbs = [
        word
        for flag, word in pairwise(["", *command.args[:14]])
        if not re.search(r"^-|[\s/.=]", word)
        and (not flag.startswith("-") or "=" in flag or word not in words("also_nouns"))
    ]
    if verbs[1:] and verbs[-1] in words("lists") and verbs[-2] not in words("acts_on_next"):
        return Effect.QUERY
    if (effect := effect_of_verbs([word for verb in verbs[:7] for word in _verbs_in(verb)])) is not Effect.UNKNOWN:
        return effect
    operands = [arg for arg in command.args if not arg.startswith("-")]
    script = operands[0].rpartition("/")[2] if command.matching("flags.code") and operands else command.program
    return effect_of_verbs(split_words(script.rpartition(".")[0] or script))


def _verbs_in(subcommand: str) -> list[str]:
    """`dump` prints what it is given, but `dump-autoload` writes a file."""
    words = split_words(subcommand)
    return words[1:] if words[:1] == ["dump"] and known().words("acts").intersection(words) else words
