"""What the files can say of a command or of a word. docs/reference/programs.md gives each one's meaning."""

from typing import Literal

Trait = Literal[
    # What it is for
    "tests",
    "checks",
    "formats",
    "builds",
    "deploys",
    "dumps",
    "installs",
    "fetches_and_runs",
    "sets_up",
    "configures",
    "reloads",
    "records",
    "brings_code",
    "undoes",
    "downloads",
    "handles_files",
    "interprets",
    # As one of a project's commands
    "is_incidental",
    "needs_paths",
    "only_reports",
    # What to beware of
    "destroys",
    "opens_up",
    "bypasses",
    # Whether it changes anything
    "idles",
    "views",
    "queries",
    "changes",
    "asks",
    "rehearses",
    "sends",
    "edits_in_place",
    # Its part in a script
    "changes_folder",
    "feeds",
    "pages",
    "filters",
    "searches",
    # What kind of program it is
    "is_standard",
    "is_shell",
    "is_windows_shell",
    "is_version_control",
    "is_forge",
    "takes_statements",
    "installs_modules",
    "bundles_flags",
    "takes_no_verb",
    "takes_one_verb",
    "takes_two_verbs",
]

WordClass = Literal["looks", "lists", "shows_content", "acts", "acts_on_next", "also_nouns", "groups", "other_verbs"]

OneRunsValue = Literal["message", "title", "body", "files", "id", "tag", "branch", "person"]
ValueKind = Literal[OneRunsValue, "namespace", "image", "release", "host", "user", "database"]
"""What a flag or an operand holds. It names a skill's slot."""

FlagKind = Literal[
    ValueKind,
    "value",
    "test_filter",
    "code",
    "script",
    "module",
    "package",
    "extra_package",
    "command",
    "incidental",
    "part",
    "secret",
    "login",
]

ToolKind = Literal["shell", "code", "editor", "viewer"]
