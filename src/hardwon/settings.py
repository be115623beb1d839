"""What the environment can set."""

from pathlib import Path
from typing import Annotated, Any, Self

import platformdirs
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from hardwon.model.fields import Name, describe_problems
from hardwon.model.problems import InvalidInputError
from hardwon.programs import FactsError, known
from hardwon.redaction import PatternsError, rules_in_force


def _absolute(path: Path) -> Path:
    """So that a program that changes its folder keeps its store."""
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError(f"{path.parts[0]} is no user's folder: write the whole path") from None


_Folder = Annotated[Path, AfterValidator(_absolute)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MEM_", env_ignore_empty=True)

    home: _Folder = Field(default_factory=lambda: platformdirs.user_data_path("hardwon"))
    database_url: SecretStr | None = None
    project: Name | None = None
    tenant: Name | None = None
    service_url: str | None = Field(default=None, validation_alias="MEMORY_SERVICE_URL")
    api_key: SecretStr | None = Field(default=None, validation_alias="MEMORY_API_KEY")
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """A model's name, or `none` to search by words alone."""
    model_cache: _Folder = Field(default_factory=lambda: platformdirs.user_cache_path("hardwon") / "models")
    bypasses: str = ""
    """Comma-separated pieces of commands that mark a fix as a bypass, beside the built-in ones."""
    approve_repeats: bool = True
    """A lesson that was said in two conversations becomes active by itself."""

    @classmethod
    def read(cls, **given: Any) -> Self:
        """The environment's settings, but for those that are given."""
        if given.get("api_key"):
            given["MEMORY_API_KEY"] = given.pop("api_key")
        try:
            known()  # so that a bad file of `MEM_PROGRAMS` is named at the start
            rules_in_force()  # and one of `MEM_SECRET_PATTERNS`
            return cls(**{name: value for name, value in given.items() if value})
        except ValidationError as error:
            problems = [{**one, "loc": [_origin(str(one["loc"][0]), given)]} for one in error.errors()]
            raise InvalidInputError(describe_problems(problems)) from None
        except FactsError as error:
            raise InvalidInputError(f"MEM_PROGRAMS: {error}") from None
        except PatternsError as error:
            raise InvalidInputError(f"MEM_SECRET_PATTERNS: {error}") from None

    @property
    def extra_bypasses(self) -> list[str]:
        return [piece.strip() for piece in self.bypasses.split(",") if piece.strip()]


def _origin(field: str, given: dict[str, Any]) -> str:
    """The argument or the variable that a bad value came from."""
    return field if given.get(field) or field.isupper() else f"MEM_{field.upper()}"
