"""Find the workspace, choose its profile, and say where its files go."""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from hardwon.connectors.config import FILE_NAME, MAX_INTERVAL_MINUTES, Config, Connector, Mattermost, Profile
from hardwon.model.fields import describe_problems
from hardwon.model.problems import InvalidInputError
from hardwon.repositories import project_of
from hardwon.settings import Settings

CONFIG_FILE = "hardwon.toml"
STATE_FOLDER = Path("ai", "sync")
_INTERVAL = "AIW_MATTERMOST_SYNC_INTERVAL_MINUTES"


def workspace_root() -> Path:
    """The nearest folder that has a config file or has been synced, within the repository. Else the current one."""
    if named := os.environ.get("AIW_WORKSPACE"):
        return Path(named).expanduser().absolute()
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / CONFIG_FILE).is_file() or (folder / STATE_FOLDER).is_dir() or (folder / ".git").exists():
            return folder
    return here


@dataclass(frozen=True)
class Workspace:
    root: Path
    profile_name: str | None
    profile: Profile

    @classmethod
    def find(cls) -> Self:
        root = workspace_root()
        if not root.is_dir():
            raise InvalidInputError(f"AIW_WORKSPACE: {root} is no folder")
        config = _read(root / CONFIG_FILE)
        name = _profile_name(config, root / CONFIG_FILE)
        return cls(root, name, config.profiles.get(name or "", Profile()))

    def variable(self, name: str) -> str | None:
        """From the environment, under this name or else an older one."""
        values = (os.environ.get(one, "").strip() for one in (name, *self.profile.aliases.get(name, ())))
        return next(filter(None, values), None)

    @property
    def project(self) -> str | None:
        return self.profile.project or Settings.read().project or project_of(self.root)

    @property
    def channel_prefix(self) -> str:
        return self.variable("AIW_CHANNEL_PREFIX") or self.profile.channel_prefix

    @property
    def sync_command(self) -> str | None:
        return self.variable("AIW_MATTERMOST_SYNC_CMD")

    def connectors(self, name: str | None = None) -> dict[str, Connector]:
        """All of them, or the one that is named. A sync command is a connector by itself."""
        found = dict(self.profile.connectors)
        if self.sync_command and not any(isinstance(one, Mattermost) for one in found.values()):
            found.setdefault("mattermost", Mattermost())
        if not found:
            raise InvalidInputError(
                f"no connector is set up: add one to {self.root / CONFIG_FILE}, or set AIW_MATTERMOST_SYNC_CMD"
            )
        chosen = {own: one for own, one in found.items() if not name or own.casefold() == name.casefold()}
        if not chosen:
            raise InvalidInputError(f"no connector is named {name!r}: this profile has {', '.join(found)}")
        return chosen

    def interval_minutes(self, connector: Connector) -> float | None:
        if not isinstance(connector, Mattermost) or not (text := self.variable(_INTERVAL)):
            return connector.interval_minutes
        if not text.replace(".", "", 1).isdecimal() or float(text) > MAX_INTERVAL_MINUTES:
            raise InvalidInputError(f"{_INTERVAL}: write a number of minutes, from 0 to {MAX_INTERVAL_MINUTES}")
        return float(text)

    def inbox(self, connector: str) -> Path:
        return self.root / "ai" / "inbox" / f"{self._stem(connector)}.jsonl"

    def state(self, connector: str, suffix: str) -> Path:
        return self.root / STATE_FOLDER / f"{self._stem(connector)}.{suffix}"

    def _stem(self, connector: str) -> str:
        return f"{self.profile_name}.{connector}" if self.profile_name else connector


def _read(file: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except FileNotFoundError:
        return Config()
    except ValidationError as error:
        raise InvalidInputError(f"{file}: {describe_problems(error.errors(include_input=False))}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise InvalidInputError(f"{file}: it cannot be read as TOML in UTF-8 ({error})") from None


def _profile_name(config: Config, file: Path) -> str | None:
    aliases = [old for one in config.profiles.values() for old in one.aliases.get("AIW_PROJECT_PROFILE", ())]
    named = (os.environ.get(variable, "").strip() for variable in ("AIW_PROJECT_PROFILE", *aliases))
    name, known = next(filter(None, named), config.default_profile), ", ".join(config.profiles)
    # A workspace that is set up by variables alone has no profiles, and the name only keeps its files apart.
    if name and config.profiles and name not in config.profiles:
        raise InvalidInputError(f"no profile is named {name!r}: {file} has {known}")
    if name and not re.fullmatch(FILE_NAME, name):
        raise InvalidInputError(f"{name!r} cannot name a profile: write up to 50 letters, digits, _ and -")
    if not name and len(config.profiles) > 1:
        raise InvalidInputError(f"set AIW_PROJECT_PROFILE, or `default_profile` in {file}, to one of {known}")
    return name or next(iter(config.profiles), None)
