"""Find the files and the scripts that a text may name. Only a checkout's history can tell which of them are real."""

import re
from typing import NamedTuple

from hardwon.checkouts.folders import inside

MANIFESTS = {
    "npm|pnpm|yarn|bun": ("package.json",),
    "deno": ("deno.json", "deno.jsonc", "package.json"),
    "composer": ("composer.json",),
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
    "mise": ("mise.toml", ".mise.toml", ".config/mise.toml"),
    "rake": ("Rakefile",),
    "pdm|hatch|pixi|rye|poe": ("pyproject.toml", "pixi.toml", "hatch.toml"),
}
"""Where each runner's scripts are defined."""

_MOST = 20
_BY_RUNNER = {runner: files for runners, files in MANIFESTS.items() for runner in runners.split("|")}
_SCRIPT = re.compile(
    r"(?:\bcd ([\w./-]{1,200}) && )?(?<![\w./-])"
    rf"({'|'.join(_BY_RUNNER)}) (?:(?:run|run-script|task) )?(\w[\w:-]{{0,60}})"
)
_WORD = re.compile(r"[\w./@+~$:\\-]+")
_PATH = re.compile(r"[^/]/[^/]|[^.]\.[^\W\d]\w*$|^\.\w|^\./\w")


class Script(NamedTuple):
    command: str
    name: str
    manifests: tuple[str, ...]


class Citations(NamedTuple):
    paths: list[str]
    scripts: list[Script]


def cited_in(text: str, folder: str = ".") -> Citations:
    """Its paths are relative to that folder of the repository."""
    words = (word.partition(":")[0].rstrip(".").lstrip("@") for word in _WORD.findall(text))
    paths = (inside(f"{folder}/{word}") for word in words if word[:1] not in "/~$" and _PATH.search(word))
    scripts = (
        Script(
            found[0].rpartition("&& ")[2].rstrip(":"),
            found[3].rstrip(":"),
            tuple(filter(None, (inside(f"{folder}/{found[1] or '.'}/{name}") for name in _BY_RUNNER[found[2]]))),
        )
        for found in _SCRIPT.finditer(text)
    )
    return Citations(list(dict.fromkeys(filter(None, paths)))[:_MOST], list(dict.fromkeys(scripts))[:_MOST])


def defines(manifest: bytes, name: str) -> bool:
    """As a key, a target, a recipe or a table. It errs towards yes, since that keeps a memory."""
    return bool(re.search(rb"(?<![\w:-])(?:task :)?" + re.escape(name.encode()) + rb"(?![\w-]|:\w)", manifest))
