"""Commands that install packages by name."""

import re
from dataclasses import dataclass

from hardwon.learn.commands.call import Call
from hardwon.learn.words import is_file
from hardwon.programs import known

_REQUIREMENT = re.compile(r"(@?[A-Za-z][\w.-]*(?:/[\w.-]+)?)(?:\[[\w,-]*\])?(?:[=<>~!@:].*)?")
_NAME = re.compile(r"(@?\w[\w.+-]*(?::\d+(?=/))?(?:/[\w.+-]+)*)(?:\[[\w,-]*\])?(?: ?[=<>~!@:^].*)?")
_LOCAL_FILE = re.compile(r"\.(?:txt|whl|gz|tgz|zip|deb|rpm|gem|toml|ya?ml|lock|go|py|csproj)$")


@dataclass(frozen=True)
class Install:
    requirements: dict[str, str]
    """Each package's name, and the argument that asks for it."""
    by_module_name: bool
    """In this registry a package is mostly named as its module is, and anyone may publish."""


def read_install(call: Call) -> Install | None:
    """Only for a manager that the facts name."""
    forms = [form for form in call.command.matching("does.installs") if not form.text.startswith("*")]
    if not forms:
        return None
    words = call.command.after(forms[0])
    named = (_REQUIREMENT.fullmatch(word) for word in words if "://" not in word and ("=" in word or not is_file(word)))
    return Install({package_key(found[1]): found[0] for found in named if found}, call.does("installs_modules"))


def package_name(written: str) -> str:
    """The name without its version, or nothing for a file or a folder of the project's."""
    if "://" in written:
        return written
    found = _NAME.fullmatch(written)
    return found[1] if found and not _LOCAL_FILE.search(found[1]) else ""


def missing_module(error: str) -> str | None:
    found = filter(None, (pattern.search(error) for pattern in known().missing_modules))
    return next((one[1] for one in sorted(found, key=re.Match.start)), None)


def distribution_of(module: str) -> str:
    return known().distributions.get(module, module)


def package_key(name: str) -> str:
    return distribution_of(name).lower().replace("_", "-")


def only_requirement(text: str, install: Install, keep: str) -> str:
    """The command without its other packages."""
    for name, requirement in install.requirements.items():
        if name != keep:
            text = re.sub(rf"""\s['"]?{re.escape(requirement)}['"]?(?!\S)""", "", text, count=1)
    return text
