"""The commands that get a first run into the very store, tenant and project that a page is about."""

import json
from dataclasses import dataclass
from shlex import quote

from hardwon.model.access import DEFAULT_TENANT
from hardwon.web.visit import Visit

_RECORDS = """\
"records": [
  {"role": "tool_result", "command": "git push", "exit_code": 128,
   "text": "fatal: The current branch cart has no upstream branch."},
  {"role": "tool_result", "command": "git push -u origin cart", "exit_code": 0,
   "text": "* [new branch] cart -> cart"}]"""


@dataclass(frozen=True)
class FirstCommands:
    ingest: str
    run: str
    post: str


def first_commands(visit: Visit) -> FirstCommands:
    """Names come from the page's address, so each is quoted for the shell."""
    caller, url = visit.caller, str(visit.request.base_url).removesuffix("/")
    project = visit.project or next(iter(caller.projects or ()), None)
    mem, curl = f"MEMORY_SERVICE_URL={quote(url)} mem", f"curl {quote(f'{url}/memory/ingest')}"
    if not visit.picks_tenant:
        curl = f'{curl} -H "apikey: $MEMORY_API_KEY"'
    elif caller.tenant != DEFAULT_TENANT:
        mem, curl = f"MEM_TENANT={quote(caller.tenant)} {mem}", f"{curl} -H {quote(f'x-tenant-id: {caller.tenant}')}"
    option = f" --project {quote(project)}" if project else ""
    field = f'"project": {json.dumps(project, ensure_ascii=False)}, ' if project else ""
    return FirstCommands(
        ingest=f"{mem} ingest ~/.claude/projects{option}",
        run=f"{mem} run{option} -- make test",
        post=f"{curl} -d {quote('{' + field + _RECORDS + '}')}",
    )
