"""Commands that manage keys. They work on this machine's store, so no key can make another."""

from typing import Annotated

import typer

from hardwon.cli.local import local_service
from hardwon.cli.options import AsJson
from hardwon.cli.output import complain, say, say_json
from hardwon.model import limits
from hardwon.model.access import NewKey
from hardwon.settings import Settings

app = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)

_Name = Annotated[str, typer.Argument(help="What the key is for, such as ci.")]
_Tenant = Annotated[str | None, typer.Option(help="Defaults to MEM_TENANT.")]
_RIGHTS = {"read": "read-only", "contribute": "contribute-only", "full": "full rights"}


@app.command()
def create(
    name: _Name,
    tenant: _Tenant = None,
    projects: Annotated[list[str] | None, typer.Option("--project", "-p", help="Limit it to these projects.")] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="It cannot write.")] = False,
    contribute_only: Annotated[
        bool, typer.Option("--contribute-only", help="It cannot approve, edit or erase.")
    ] = False,
    rate: Annotated[str, typer.Option(help="The most requests that it may make.")] = limits.DEFAULT_RATE,
    as_json: AsJson = False,
) -> None:
    """Print a new key, once. From the first key on, the service always needs one."""
    if read_only and contribute_only:
        raise typer.BadParameter("choose one of --read-only and --contribute-only")
    rights = "read" if read_only else "contribute" if contribute_only else "full"
    tenant = tenant or Settings.read().tenant
    new = NewKey.parse({"name": name, "tenant": tenant, "projects": projects, "rights": rights, "rate": rate})
    with local_service(warn=True) as service:
        secret = service.keys.create(new)
    if as_json:
        say_json({"name": name, "key": secret})
    else:
        say(secret)


@app.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """List the keys, without their secrets."""
    with local_service(warn=True) as service:
        keys = service.keys.list()
    if as_json:
        say_json(keys)
        return
    for key in keys:
        state = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else f"created {key.created_at:%Y-%m-%d}"
        projects = ", ".join(key.projects or ["all projects"])
        say(" · ".join([key.name, f"tenant {key.tenant}", projects, _RIGHTS[key.rights], key.rate, state]))
    if not keys:
        complain("No keys, so the service is in local mode.")


@app.command()
def revoke(name: _Name, tenant: _Tenant = None, as_json: AsJson = False) -> None:
    """Revoke a key, at once."""
    with local_service(warn=True) as service:
        service.keys.revoke(name, tenant or Settings.read().tenant)
    if as_json:
        say_json({"revoked": name})
    else:
        say(f"Revoked {name}.")
