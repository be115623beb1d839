"""Find the program behind variables, wrappers and runners."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from posixpath import basename

from hardwon.learn.words import vocabulary

ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
SHELLS = vocabulary("sh bash zsh dash ksh fish")

# Each wrapper, with its flags that take a value.
_WRAPPERS = {
    "sudo": "-u -g -C",
    "doas": "-u",
    "runuser": "-u -g",
    "env": "-u -C",
    "timeout": "-s -k --signal --kill-after",
    "time": "-f -o",
    "nice": "-n",
    "ionice": "-c -n",
    "stdbuf": "-i -o -e",
    "xargs": "-I -n -P -d -L",
    "flock": "-w",
    "strace": "-e -o",
    "npx": "-p --package",
    "uvx": "--from --with --python",
    "uv run": "--with --python --extra --group --project --directory --env-file",
    "conda run": "-n -p",
    "micromamba run": "-n -p",
    "docker exec": "-u -w -e",
    **dict.fromkeys(vocabulary("nohup setsid exec unbuffer bunx pnpx xvfb-run fakeroot corepack"), ""),
    **dict.fromkeys((f"{tool} run" for tool in vocabulary("poetry pipenv pdm pipx pixi rye dotenv")), ""),
    **dict.fromkeys((f"{tool} exec" for tool in vocabulary("bundle npm pnpm yarn composer rbenv pyenv mise opam")), ""),
    **dict.fromkeys(("pnpm dlx", "yarn dlx"), ""),
}
_TAKE_AN_OPERAND = ("timeout", "flock", "docker exec")
_VERSIONED = re.compile(r"(python|pypy|pip|ruby|php|lua|perl|node|gcc|g\+\+|clang|tclsh)-?[\d.]+")
_ALIASES = {"py": "python", "py.test": "pytest", "nodejs": "node", "bundler": "bundle", "gawk": "awk", "mawk": "awk"}


@dataclass(frozen=True)
class Launch:
    launcher: tuple[str, ...]
    program: str
    args: tuple[str, ...]

    @property
    def script(self) -> str | None:
        """The script of a `bash -c`."""
        if self.program in SHELLS or self.program == "su":
            for flag, value in zip(self.args, self.args[1:], strict=False):
                if flag.startswith("-") and not flag.startswith("--") and flag.endswith("c"):
                    return value
        return None


def program_name(spelled: str) -> str:
    """`/usr/bin/Python3.11` is `python`."""
    name = basename(spelled.replace("\\", "/")).lower().removesuffix(".exe")[:100]
    versioned = _VERSIONED.fullmatch(name)
    return versioned[1] if versioned else _ALIASES.get(name, name)


def unwrap(words: Sequence[str]) -> Launch:
    at = 0
    while at < len(words) and (inner := _past_wrapper(words, at)) is not None and inner < len(words):
        at = inner
    if at >= len(words) or ASSIGNMENT.match(words[at]):
        return Launch((), "export", tuple(words))
    return Launch(tuple(words[: at + 1]), program_name(words[at]), tuple(words[at + 1 :]))


def _past_wrapper(words: Sequence[str], at: int) -> int | None:
    """Where the wrapped command begins, if a wrapper stands here."""
    if ASSIGNMENT.match(words[at]):
        return at + 1
    name, following = program_name(words[at]), words[at + 1 : at + 3]
    if name == "python" and len(following) == 2 and following[0] == "-m" and "." not in following[1]:
        return at + 2
    if name in SHELLS and following and not following[0].startswith("-"):
        return at + 1
    wrapper = name if name in _WRAPPERS else " ".join([name, *following[:1]])
    if wrapper not in _WRAPPERS:
        return None
    at += len(wrapper.split())
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in _WRAPPERS[wrapper].split() else 1
    return at + (wrapper in _TAKE_AN_OPERAND)
