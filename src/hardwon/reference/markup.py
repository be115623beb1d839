"""Read what Markdown's dialects add: front matter, Obsidian's links, and comments."""

import re
from dataclasses import dataclass

import yaml

_FRONT_MATTER = re.compile(r"---\n(.{0,8000}?)^(?:---|\.\.\.)$", re.DOTALL | re.MULTILINE)
_KEYWORD_FIELDS = ("aliases", "alias", "tags", "keywords", "description", "summary")
_KEYWORDS_LENGTH = 500
_CODE_OR_LINK = re.compile(r"`[^`\n]*`|!?\[\[([^\s\[\]][^\[\]\n]*)\]\]")
_CODE_OR_COMMENT = re.compile(r"`[^`\n]*`|<!--|(?<!\S)%%")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_ANCHOR = re.compile(r"\{#[^{}]*\}|</?a\b[^<>]*>|`|\*\*")


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    keywords: str = ""


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """What is not a YAML mapping stays in the text, where its words are still found."""
    if not (found := _FRONT_MATTER.match(text)):
        return FrontMatter(), text
    try:
        fields = yaml.load(found[1], yaml.BaseLoader) or {}  # it builds only strings, lists and mappings
    except (yaml.YAMLError, RecursionError):
        return FrontMatter(), f"{found[1]}\n{text[found.end() :]}"
    if not isinstance(fields, dict):
        return FrontMatter(), text
    named = {name.lower(): _strings(value) for name, value in fields.items()}
    keywords = ", ".join(word for name in _KEYWORD_FIELDS for word in named.get(name, ()))
    return FrontMatter(" ".join(named.get("title", ())), keywords[:_KEYWORDS_LENGTH]), text[found.end() :]


def as_read(prose: str) -> str:
    """The text as its reader sees it: a link is its label, and a comment is gone."""
    return _CODE_OR_LINK.sub(lambda found: _label(found[1]) if found[1] else found[0], _without_comments(prose))


def plain_heading(heading: str) -> str:
    return _ANCHOR.sub("", _LINK.sub(r"\1", as_read(heading)))


def _strings(value: object) -> list[str]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, str) and one]


def _label(link: str) -> str:
    target, _, label = link.partition("|")
    return label or " > ".join(filter(None, target.partition("#^")[0].split("#")))


def _without_comments(prose: str) -> str:
    kept, start = [], 0
    for found in _CODE_OR_COMMENT.finditer(prose):
        if found.start() >= start and found[0][0] != "`":
            closing = "%%" if found[0] == "%%" else "-->"
            if (end := prose.find(closing, found.end())) < 0:
                break
            kept.append(prose[start : found.start()])
            start = end + len(closing)
    return "".join([*kept, prose[start:]])
