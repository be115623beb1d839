"""Commands that install packages by name."""

import re
from dataclasses import dataclass
from itertools import pairwise

from hardwon.learn.commands.call import Call
from hardwon.learn.words import is_file, vocabulary

_LANGUAGE_MANAGERS = vocabulary("pip uv poetry pipenv pdm conda mamba npm pnpm yarn bun gem bundle cargo luarocks")
_SYSTEM_MANAGERS = vocabulary("apt apt-get dnf yum apk brew composer")
_VERBS = ("install", "add", "i", "require")
_TAKE_A_VALUE = vocabulary("-r -e -f -c -i -t -v --find-links --index-url --extra-index-url --target --path --version")
_REQUIREMENT = re.compile(r"(@?[A-Za-z][\w.-]*(?:/[\w.-]+)?)(?:\[[\w,-]*\])?(?:[=<>~!@:].*)?")
_MISSING = re.compile(
    r"No module named '?([\w.]+)|Cannot find (?:module|package) '([^']+)'|cannot load such file -- (\S+)"
)

# Modules that are installed under another name. The module's own name would fetch a stranger's package.
DISTRIBUTIONS = {
    "attr": "attrs",
    "bs4": "beautifulsoup4",
    "Crypto": "pycryptodome",
    "cv2": "opencv-python",
    "dateutil": "python-dateutil",
    "docx": "python-docx",
    "dotenv": "python-dotenv",
    "faiss": "faiss-cpu",
    "git": "GitPython",
    "jwt": "PyJWT",
    "MySQLdb": "mysqlclient",
    "OpenSSL": "pyOpenSSL",
    "PIL": "pillow",
    "pkg_resources": "setuptools",
    "serial": "pyserial",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "yaml": "PyYAML",
    "zmq": "pyzmq",
}


@dataclass(frozen=True)
class Install:
    requirements: dict[str, str]
    """Each package's name, and the argument that asks for it."""
    by_module_name: bool
    """In this registry a package is mostly named as its module is, and anyone may publish."""


def read_install(call: Call) -> Install | None:
    verb = next((arg for arg in call.args[:4] if arg in _VERBS), None)
    if verb is None or call.program not in _LANGUAGE_MANAGERS | _SYSTEM_MANAGERS:
        return None
    args = call.args[call.args.index(verb) :]
    named = (
        _REQUIREMENT.fullmatch(arg)
        for flag, arg in pairwise(args)
        if flag not in _TAKE_A_VALUE and "://" not in arg and not (is_file(arg) and "=" not in arg)
    )
    return Install({package_key(found[1]): found[0] for found in named if found}, call.program in _LANGUAGE_MANAGERS)


def missing_module(error: str) -> str | None:
    found = _MISSING.search(error)
    return found[found.lastindex or 0] if found else None


def package_key(name: str) -> str:
    return DISTRIBUTIONS.get(name, name).lower().replace("_", "-")


def only_requirement(text: str, install: Install, keep: str) -> str:
    """The command without its other packages."""
    for name, requirement in install.requirements.items():
        if name != keep:
            text = re.sub(rf"""\s['"]?{re.escape(requirement)}['"]?(?!\S)""", "", text, count=1)
    return text
