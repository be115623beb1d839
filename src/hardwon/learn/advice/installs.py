"""Adapt a command that installs a missing module. Anyone may publish a package under any name."""

import sys
from collections.abc import Mapping
from itertools import pairwise

from hardwon.learn.advice.renaming import Rename, rename_in
from hardwon.learn.fixes.packages import Install, distribution_of, missing_module, only_requirement, package_key
from hardwon.learn.words import vocabulary
from hardwon.model.occurrences import Symptom

_USUALLY_LOCAL = vocabulary("""
    app apps api common config configs constants core data helper helpers lib libs main model models module modules
    scripts server service services settings shared src test tests tools train util utils
""")


def names_a_local_module(asked: Symptom) -> bool:
    """The missing module is a folder or a file of the project, as the traceback or the command shows."""
    if not (module := missing_module(asked.error)):
        return False
    paths = [*asked.context, *(word for word in asked.command.split() if "/" in word or word.endswith(".py"))]
    parts = {part.removesuffix(".py").lower().replace("-", "_") for path in paths for part in path.split("/")}
    top = module.partition(".")[0].lower()
    return module.startswith((".", "/")) or top in parts


def may_be_local(asked: Symptom) -> bool:
    """It is, or it has a name that projects give their own modules."""
    return (missing_module(asked.error) or "").partition(".")[0] in _USUALLY_LOCAL or names_a_local_module(asked)


def _is_a_target(module: str, command: str) -> bool:
    """The command names it, as a test runner's label does."""
    return any(word == module and flag not in ("-m", "import", "install") for flag, word in pairwise(command.split()))


def adapt_install(
    text: str, install: Install, learned: Symptom, asked: Symptom, renames: Mapping[str, str]
) -> str | None:
    """The command for the new name alone and without the old one's version, or None if that would be a guess."""
    if not install.by_module_name:
        return rename_in(text, renames)
    swapped = {package_key(old): new for old, new in renames.items() if package_key(old) in install.requirements}
    old_module, module = missing_module(learned.error), missing_module(asked.error)
    if old_module and module:
        is_submodule = "." in module or "." in old_module
        is_standard = module in sys.stdlib_module_names and "No module" in asked.error
        is_from_settings = "importlib" in asked.raiser  # a name that is loaded as text is mostly the project's own
        is_own = is_from_settings or may_be_local(asked) or _is_a_target(module, asked.command)
        if is_submodule or is_standard or is_own:
            return None
        swapped = {key: module for key in [package_key(old_module)] if key in install.requirements}
    if not swapped:
        return None
    key, name = next(iter(swapped.items()))
    package = distribution_of(name) if "No module" in asked.error else name
    if not Rename(key, package).is_safe:
        return None
    head, _, tail = only_requirement(text, install, key).rpartition(install.requirements[key])
    return rename_in(head, renames) + package + tail
