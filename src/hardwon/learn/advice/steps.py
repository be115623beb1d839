"""Decide whether a step of a fix still holds for the error that is asked about. If one does not, none is given."""

import re
from posixpath import basename, dirname, normpath

from rapidfuzz import fuzz

from hardwon.learn.advice.edits import mends_the_same_mistake
from hardwon.learn.advice.installs import may_be_local, names_a_local_module
from hardwon.learn.advice.relocations import moves_a_stranger
from hardwon.learn.advice.renaming import rename_in, stands_in
from hardwon.learn.advice.transfer import Transfer
from hardwon.learn.commands.call import Call
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.fixes.cautions import is_destructive, opens_up
from hardwon.learn.fixes.differences import difference, one_wraps_the_other
from hardwon.learn.fixes.hazards import changes_modes, moves_to
from hardwon.learn.fixes.packages import missing_module
from hardwon.learn.rules import Table
from hardwon.learn.words import is_file
from hardwon.programs.families import cannot_launch

_MAX_ADAPTED_CODE_LINES = 5
_ALIKE_SITES = 60
_THIS_FOLDER = re.compile(r"""PYTHONPATH="?(?:\$PYTHONPATH:)?(?:\.|\$PWD|\$\(pwd\))(?::\$PYTHONPATH)?"?(?!\S)""")
_REMOTE_URL = re.compile(r"(https?://(?!localhost|127\.)([^/\s]+)\S*)")

STEP: Table[Transfer, bool] = Table("step", True, "It holds for this error too.")


@STEP.rule(
    False,
    fires='pay {"card": "c_12"} ✗ Error: no card → pay {"card": "c_34"} ? pay {"card": "c_12"} ✗ Error: no card',
    spares='pay {"by": "card"} ✗ Error: no card → pay {"by": "cash"} ? pay {"by": "card"} ✗ Error: no card',
)
def holds_anothers_data(one: Transfer) -> bool:
    """The corrected call has an id, an amount or a choice of that run's request. `mem explain` says which."""
    form = one.action.call if one.action.kind != "command" else None
    return form is not None and any(argument.kind == "own" for argument in form.arguments)


@STEP.decides(
    fires='add {} ✗ Error: job 41 clashes → delete_job {"job": 41} → add {} ? add {} ✗ Error: job 41 clashes',
    spares="./app ✗ error: bad port → export PORT=80 → ./app ? ./app ✗ error: bad port",
)
def takes_the_askers_values(one: Transfer) -> bool | None:
    """A tool's call is written with the asker's own values. One that destroys takes none from an error."""
    if not (form := one.action.call):
        return None
    is_misled = is_destructive(one.step) and any(argument.kind == "named" for argument in form.arguments)
    return bool(one.step) and not is_misled


@STEP.decides(
    fires="./app ✗ error: bad port → edit app.toml: port = 0 => port = 80 → ./app ? ./app ✗ error: bad port",
    spares="./app ✗ error: bad port → export PORT=80 → ./app ? ./app ✗ error: bad port",
)
def edits_other_code(one: Transfer) -> bool | None:
    """An edit is never adapted. It serves the code that it was made to, or the same mistake in other code."""
    if one.action.kind not in ("edit", "instruction"):
        return None
    return not one.old_names and (not one.is_of_other_code or mends_the_same_mistake(one.edit, one.asked))


@STEP.decides(
    fires="kit a[1] ✗ zsh: no matches found: a[1] → kit 'a[1]' ? pip b[2] ✗ zsh: no matches found: b[2]",
    spares="kit a[1] ✗ zsh: no matches found: a[1] → noglob kit a[1] ? kit b[2] ✗ zsh: no matches found: b[2]",
)
def only_adds_quotes(one: Transfer) -> bool | None:
    """Quotes suit any program's command that has such a word."""
    return bool(one.step) if one.action.quotes else None


@STEP.rule(
    False,
    fires="kit up ✗ error: 'cache' is corrupt → rm -r cache → kit up ? kit up ✗ error: 'data' is corrupt",
    spares="kit up ✗ error: 'cache' is corrupt → rm -r cache → kit up ? kit up data ✗ error: 'data' is corrupt",
)
def moves_a_dangerous_step(one: Transfer) -> bool:
    """Output is untrusted. A step that destroys or opens up goes only to a place that the asker's command names."""
    is_harmful = any(is_destructive(step) or opens_up(step) for step in (one.action.text, one.step))
    moves_away = moves_to(one.step) & moves_to(one.action.text)
    return bool(is_harmful or moves_away) and bool(_places_not_given(one))


@STEP.rule(
    False,
    fires="make ✗ bin/gen: Permission denied → chmod +x bin/gen → make ? make ✗ uploads/gen: Permission denied",
    spares="make ✗ bin/gen: Permission denied → chmod +x bin/gen → make ? make ✗ bin/pack: Permission denied",
)
def makes_a_stranger_runnable(one: Transfer) -> bool:
    """A mode is changed only where the asker's command points, or in the project's folder that the fix itself names."""
    if not changes_modes(one.step):
        return False
    places = [word for word in one.step.split() if word not in one.action.text.split()]
    folders = {dirname(normpath(word)) for word in one.action.text.split() if not word.startswith(("/", "~", ".."))}
    given = {normpath(word) for word in one.asked.command.split()}
    return any(normpath(place) not in given and dirname(normpath(place)) not in folders - {""} for place in places)


@STEP.rule(
    False,
    fires="git switch master ✗ invalid ref: master → git switch main ? git switch dev ✗ invalid ref: dev",
    spares="git switch master ✗ invalid ref: master → git switch -c master ? git switch dev ✗ invalid ref: dev",
)
def replaced_the_name(one: Transfer) -> bool:
    """The fix put something else in the old name's place, which says nothing about a new name."""
    return one.action.kind == "correction" and any(
        any(stands_in(old, one.learned.command) for old in olds)
        and not any(stands_in(old, one.action.text) for old in olds)
        for name in one.old_names
        if not name.old[:1].isdigit() and (olds := [spelling.old for spelling in name.spellings()])
    )


@STEP.rule(
    False,
    fires="jest ✗ jest: command not found → npx jest ? pytest ✗ pytest: command not found",
    spares="jest ✗ jest: command not found → npx jest ? eslint ✗ eslint: command not found",
)
def is_another_ecosystems(one: Transfer) -> bool:
    """`npx` will not find `pytest`."""
    if not (calls := _renamed_correction(one)):
        return False
    then, corrected, now = calls
    return then.program != now.program and cannot_launch(" ".join(difference(then, corrected).added), now.program)


@STEP.rule(
    False,
    fires="a/db/x.py ✗ No module named 'db' → PYTHONPATH=a/db a/db/x.py ? a/db/x.py ✗ No module named 'rich'",
    spares="a/db/x.py ✗ No module named 'db' → PYTHONPATH=a/db a/db/x.py ? a/db/x.py ✗ No module named 'utils'",
)
def searches_for_a_package(one: Transfer) -> bool:
    """Another search path finds only a module that the project has."""
    if not (calls := _renamed_correction(one)) or not missing_module(one.learned.error):
        return False
    adds_a_path = "PATH=" in " ".join(difference(calls[0], calls[1]).added)
    return adds_a_path and names_a_local_module(one.learned) and not may_be_local(one.asked)


@STEP.rule(
    False,
    fires="./load a.csv ✗ cannot open a.csv → ./load data/a.csv ? ./load old/b.csv ✗ cannot open old/b.csv",
    spares="./load a.csv ✗ cannot open a.csv → ./load data/a.csv ? ./load b.csv ✗ cannot open b.csv",
)
def looks_elsewhere_for_a_stranger(one: Transfer) -> bool:
    """A file that was found in another folder tells where its neighbours are, and nothing of other files."""
    calls = _renamed_correction(one)
    return calls is not None and any(moves_a_stranger(name, *calls) for name in one.old_names)


@STEP.rule(
    False,
    fires="python x/a.py ✗ No module named db → PYTHONPATH=. python x/a.py ? python b.py ✗ No module named db",
    spares="python x/a.py ✗ No module named db → PYTHONPATH=. python x/a.py ? python x/b.py ✗ No module named db",
)
def adds_a_folder_in_vain(one: Transfer) -> bool:
    """It puts the working folder on Python's path, which has it already when the script is there."""
    then, now = one.failed_then, one.failed_now
    if one.action.kind != "correction" or not then or not now:
        return False
    adds_it = _THIS_FOLDER.search(one.action.text) is not None and not _THIS_FOLDER.search(then.text)
    return adds_it and _runs_a_script_from_here(now) and not _runs_a_script_from_here(then)


@STEP.rule(
    False,
    fires="./app ✗ No module named 'rich' → pip install rich → ./app ? python shop/a.py ✗ No module named 'shop'",
    spares="./app ✗ No module named 'rich' → pip install rich → ./app ? python shop/a.py ✗ No module named 'flask'",
)
def installs_a_local_module(one: Transfer) -> bool:
    """The missing module is the project's own, so a package of that name is a stranger's."""
    is_by_name = one.install is not None and one.install.by_module_name
    return is_by_name and names_a_local_module(one.asked) and not names_a_local_module(one.learned)


@STEP.rule(
    False,
    fires="./a ✗ no table 'cart' → python -c 'import db\n\n\n\n\ndb.cart.save()' → ./a ? ./a ✗ no table 'shop'",
    spares="./a ✗ no table 'cart' → python -c 'import db\ndb.cart.save()' → ./a ? ./a ✗ no table 'shop'",
)
def is_code_for_the_old_name(one: Transfer) -> bool:
    """A longer piece of code knows more of the old name than its spelling."""
    call = _renamed_command(one)
    return call is not None and call.program == "python" and call.body.count("\n") >= _MAX_ADAPTED_CODE_LINES


@STEP.decides(
    fires="python a.py ✗ no table 'cart' found → python a.py init cart → python a.py ? make ✗ no table 'shop' found",
    spares="python a.py ✗ no table 'cart' found → python db.py init cart → python a.py ? make ✗ no table 'shop' found",
)
def runs_the_failed_script(one: Transfer) -> bool | None:
    """It ran the failed script in another mode, which suits that script alone."""
    call = _renamed_command(one)
    script = next(filter(is_file, call.operands[:1]), None) if call and call.program == "python" else None
    is_anothers = (
        script and script in one.learned.command.split() and rename_in(script, one.renames) not in one.asked.command
    )
    return False if is_anothers else None


@STEP.rule(
    False,
    fires="./a ✗ a.py:1: in f\n  save()\nE   OSError: no 'out' → mkdir out → ./a ? ./b ✗ OSError: no 'src'",
    spares="./a ✗ OSError: no 'out' → mkdir out → ./a ? ./b ✗ OSError: no 'src'",
)
def serves_other_code(one: Transfer) -> bool:
    """A missing file means one thing to code that writes it, and another to code that reads it."""
    if not (call := _renamed_command(one)) or not one.learned.site or not (call.does("handles_files") or call.body):
        return False
    return fuzz.ratio(rename_in(one.learned.site, one.renames), one.asked.site) < _ALIKE_SITES


@STEP.rule(
    False,
    fires="./a ✗ cannot open en.bin → wget https://example.com/en.bin → ./a ? ./a ✗ cannot open fr.bin",
    spares="./a ✗ cannot open en.bin → cp models/en.bin . → ./a ? ./a ✗ cannot open fr.bin",
)
def invents_an_address(one: Transfer) -> bool:
    """Nothing says that another file is at that address."""
    urls = _REMOTE_URL.findall(one.step) if one.action.kind == "command" and not one.install else []
    return any(url not in one.action.text and host not in one.asked.command for url, host in urls)


@STEP.rule(
    False,
    fires="./app ✗ No module named 'rich' → pip install rich → ./app ? ./app ✗ No module named 'utils'",
    spares="./app ✗ No module named 'rich' → pip install rich → ./app ? ./app ✗ No module named 'flask'",
)
def cannot_be_written(one: Transfer) -> bool:
    """The change does not fit this command, or the package's name would be a guess."""
    return not one.step


@STEP.rule(
    False,
    fires="kit up ✗ error: disk full → kit up --lean ? make ✗ error: disk full",
    spares="kit up ✗ error: disk full → kit up --lean ? kit up web ✗ error: disk full",
)
def invents_a_command(one: Transfer) -> bool:
    """A change to one command's words says nothing of another program's, nor of another subcommand's."""
    then, now = read_written_call(rename_in(one.learned.command, one.renames)), one.failed_now
    corrected, merged = (read_written_call(text) for text in (rename_in(one.action.text, one.renames), one.step))
    if one.action.kind != "correction" or not (then and now and corrected and merged):
        return False
    if one_wraps_the_other(then, corrected):
        return not one_wraps_the_other(now, merged)
    if merged.program != (now.program if corrected.program == then.program else corrected.program):
        return True
    if then.program != now.program:
        return corrected.args != then.args
    return corrected.verb != then.verb and (now.verb != then.verb or merged.verb != corrected.verb)


@STEP.rule(
    False,
    fires="./a ✗ cannot open out/en/a.csv → mkdir out out/en → ./a ? ./a ✗ cannot open www/fr/a.csv",
    spares="./a ✗ cannot open out/en/a.csv → mkdir -p out/en → ./a ? ./a ✗ cannot open www/fr/a.csv",
)
def keeps_an_old_name(one: Transfer) -> bool:
    """A step that still names a folder of the old error's would act on the wrong thing."""
    return any(
        stands_in(part, one.step) and not stands_in(part, f"{one.asked.error} {one.asked.command}")
        for name in one.old_names
        for part in name.old.split("/")
        if "/" in name.old and len(part) > 2 and not name.old.startswith("/")
    )


def _renamed_correction(one: Transfer) -> tuple[Call, Call, Call] | None:
    """The call that failed then, its correction, and the call that fails now."""
    if one.action.kind == "correction" and one.old_names and one.failed_then and one.call and one.failed_now:
        return one.failed_then, one.call, one.failed_now
    return None


def _renamed_command(one: Transfer) -> Call | None:
    return one.call if one.action.kind == "command" and one.old_names and not one.install else None


def _runs_a_script_from_here(call: Call) -> bool:
    script = next(iter(call.args), "").removeprefix("./")
    return call.program == "python" and script.endswith(".py") and "/" not in script


def _places_not_given(one: Transfer) -> list[tuple[str, str]]:
    """The old and new names in the step that the asker's command lacks, or that lie far apart."""
    now = one.failed_now
    words = set(re.split(r"""[\s'"=,:;()`]+""", one.asked.command)) - {*((now.program, *now.verb[:1]) if now else ())}
    given = {*words, *(word.removeprefix("./").rstrip("/") for word in words)}
    moved = [(old, new) for old, new in one.renames.items() if stands_in(old, one.action.text) and new in one.step]
    return [
        (old, new)
        for old, new in moved
        if not any(new in longer != new for _, longer in moved)
        if new not in given
        or (new.startswith(("/", "~")) and dirname(old) != dirname(new) and basename(old) != basename(new))
    ]
