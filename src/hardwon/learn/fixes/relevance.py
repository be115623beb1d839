"""Weigh how much a change bears on an error. The weights of all the rules that apply add up."""

import re
from functools import lru_cache
from posixpath import basename
from typing import Any, NamedTuple

from hardwon.learn.fixes.clues import Change, Clues, Suspect, is_asked_for, setting_of
from hardwon.learn.fixes.housekeeping import housekeeping
from hardwon.learn.fixes.needs import is_called_for
from hardwon.learn.rules import Rule, Table
from hardwon.learn.words import mentions, terms
from hardwon.programs.families import one_family

BEARS_ON = 2.0
"""The weight from which a change counts as related."""

_MOST_FOR_NEARNESS = 2.5
"""Being about the same files and tool is one reason, however many signs of it there are."""

_SETTINGS_FILE = re.compile(
    r"(?i)config|settings|rc(?:\.\w+)?$|\.(?:ini|toml|cfg|conf|cnf|env)$|file$|package\.json|requirements"
    r"|pom\.xml|\.(?:gradle|kts|csproj|properties|mod)$"
)
_MAKERS = ("mkdir", "touch", "cp", "ln", "mv", "install")
_MISSING_PATH = re.compile(r"(?i)no such file|(?:not|n't) (?:exist|found)|ENOENT")
_SETS_VARIABLES = ("export", "source", ".", "unset")

TIE: Table[Suspect, float] = Table("tie", 0.0, "Nothing ties it to the error.")
NEARNESS: Table[Suspect, float] = Table("nearness", 0.0, "It has nothing to do with the command.")
ATTENTION: Table[Suspect, float] = Table("attention", 0.0, "The agent did not look into it.")


class Weight(NamedTuple):
    value: float
    rank: float
    """More if the agent looked into it or spoke of it first, as it seldom does in passing."""
    ties: float
    """The part of it that comes from the error, and not from being near the command."""
    rules: list[Rule[Any]]


@lru_cache(maxsize=64)
def weigh(change: Change, clues: Clues) -> Weight:
    if (in_passing := housekeeping(change, clues)).verdict:
        return Weight(-1.0, -1.0, 0.0, [in_passing])
    one = Suspect(change, change.call, clues)
    ties, nearness = TIE.every(one), NEARNESS.every(one)
    tied = sum(rule.verdict for rule in ties)
    value = tied + min(sum(rule.verdict for rule in nearness), _MOST_FOR_NEARNESS)
    value = value if change.is_evident else value / 2 - 1
    known = terms(clues.output) | clues.looked_into | clues.diagnosis
    if (setting := setting_of(change.call)) and not terms(setting) & known:
        return Weight(0.0, 0.0, 0.0, [TIE.otherwise])
    attention = ATTENTION.every(one) if change.is_evident and value >= 0 else []
    return Weight(value, value + sum(rule.verdict for rule in attention), tied, [*ties, *nearness, *attention])


@TIE.decides(
    fires="./app ✗ error: redis is down → systemctl start redis → ./app",
    spares="./app ✗ error: redis is down → systemctl start nginx → ./app",
)
def shares_its_names(one: Suspect) -> float | None:
    """The error's own names count most, then the command's and those of the files in which it was met."""
    shared = one.call.terms & one.clues.error_terms
    repeated = shared & (one.clues.failed.terms | one.clues.places)
    return min(3.0 * bool(shared - repeated) + 1.5 * bool(repeated) + 0.5 * (len(shared) - 1), 7.0) if shared else None


@TIE.rule(
    1.5,
    fires="./app ✗ No module named 'serial' → pip install pyserial → ./app",
    spares="./app ✗ No module named 'serial' → pip install requests → ./app",
)
def has_a_like_name(one: Suspect) -> bool:
    """One of its names is part of one of the error's, as `serial` is of `pyserial`."""
    own, known = one.call.terms, one.clues.error_terms
    names, others = ([term for term in sorted(found)[:100] if len(term) > 3] for found in (own, known))
    return not own & known and any(name in term or term in name for name in names for term in others)


@TIE.rule(
    3.0,
    fires="kit up ✗ error: no state\nRun kit init first → kit init → kit up",
    spares="kit up ✗ error: no state → kit init → kit up",
)
def is_suggested(one: Suspect) -> bool:
    """The failure's own output recommends it."""
    return one.clues.is_suggested(one.call)


@TIE.rule(
    6.0,
    fires='refund {"id": 7} ✗ Error: identity not verified → verify_identity {"pin": 12} ✓ Ada → refund {"id": 7}',
    spares='refund {"id": 7} ✗ Error: identity not verified → send_mail {"pin": 12} ✓ Ada → refund {"id": 7}',
)
def has_the_errors_words(one: Suspect) -> bool:
    """A tool's name says what the error misses. That counts even if it seems only to look."""
    return is_asked_for(one.call, one.clues.failed, one.clues.error)


@TIE.rule(
    3.0,
    fires="./app ✗ out/a.csv: No such file or directory → mkdir out → ./app",
    spares="./app ✗ out/a.csv: No such file or directory → mkdir build → ./app",
)
def makes_what_is_missing(one: Suspect) -> bool:
    """It makes the very path that the error misses, or a folder on the way to it."""
    call, error = one.call, one.clues.error
    made = call.writes or (call.operands[-1:] if call.program in _MAKERS else ())
    return (
        _MISSING_PATH.search(error) is not None
        and not one.clues.is_suggested(call)
        and any(
            re.search(rf"(?<![\w.-]){re.escape(path.removeprefix('./').rstrip('/'))}(?![\w.-])", error)
            for path in made
            if len(path.strip("./")) > 1 and not call.edit
        )
    )


@TIE.rule(
    2.0,
    fires="./app ✗ Permission denied → chmod +x app → ./app",
    spares="./app ✗ No space left on device → chmod +x app → ./app",
)
def is_the_usual_remedy(one: Suspect) -> bool:
    """Such an error calls for such a step, as a missing module does for an install."""
    return is_called_for(one.clues.error, one.call)


@TIE.rule(
    1.5,
    fires="./app ✗ error: no table orders → ./setup.sh ✓ Created orders → ./app",
    spares="./app ✗ error: no table orders → ./setup.sh ✓ Created users → ./app",
)
def reports_on_it(one: Suspect) -> object:
    """It says that it changed something that the error names."""
    return one.clues.reports_on(one.change)


@NEARNESS.decides(
    fires="kit up site.yml ✗ error: bad port → edit site.yml: 0 => 80 → kit up site.yml",
    spares="kit up site.yml ✗ error: bad port → edit mail.yml: 0 => 80 → kit up site.yml",
)
def touches_its_files(one: Suspect) -> float | None:
    """It works on a file that the failed command or its output names. Writing to it counts double."""
    touches = one.change.files & one.clues.files or one.call.terms & one.clues.target_terms
    return (2.0 if one.call.writes else 1.0) if touches else None


@NEARNESS.rule(
    1.0,
    fires="./app ✗ error: bad port → edit app.toml: 0 => 80 → ./app",
    spares="./app ✗ error: bad port → edit prices.csv: 0 => 80 → ./app",
)
def is_a_setting(one: Suspect) -> bool:
    """It changes settings or variables."""
    is_the_tools = any(mentions(basename(path), one.clues.failed.program) for path in one.call.writes)
    return is_the_tools or any(map(_SETTINGS_FILE.search, one.change.files)) or one.call.program in _SETS_VARIABLES


@NEARNESS.rule(
    1.0,
    fires="pytest ✗ error: bad plugin → pip install -U pluggy → pytest",
    spares="pytest ✗ error: bad plugin → npm install → pytest",
)
def is_of_its_ecosystem(one: Suspect) -> bool:
    """It is the program that failed, or one of its family."""
    return one_family(one.call.program, one.clues.failed.program)


@ATTENTION.rule(
    0.7,
    fires="./app ✗ error: no cache → systemctl status redis → systemctl start redis → ./app",
    spares="./app ✗ error: no cache → df -h → systemctl start redis → ./app",
)
def was_looked_into(one: Suspect) -> object:
    """The agent looked one of its names up after the failure."""
    return (one.call.terms - one.clues.failed.terms) & one.clues.looked_into


@ATTENTION.rule(
    0.6,
    fires="./app ✗ error: no cache → agent: Redis may be down → systemctl start redis → ./app",
    spares="./app ✗ error: no cache → agent: Let me try this → systemctl start redis → ./app",
)
def was_spoken_of(one: Suspect) -> object:
    """The agent named it when it said what it would try."""
    return (one.call.terms - one.clues.failed.terms) & one.clues.diagnosis


@ATTENTION.rule(
    0.6,
    fires="./app ✗ Using redis\nerror: no cache found → systemctl start redis → ./app",
    spares="./app ✗ Using sqlite\nerror: no cache found → systemctl start redis → ./app",
)
def is_in_the_output(one: Suspect) -> object:
    """The output names it, outside the error itself."""
    return (one.call.terms - one.clues.failed.terms) & terms(one.clues.output) - one.clues.error_terms
