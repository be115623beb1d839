"""Sign in to Microsoft as an app, with its own credentials."""

from urllib.parse import quote

from hardwon.connectors.config import Email, Teams
from hardwon.connectors.live.api import open_api


def access_token(app: Teams | Email, secret: str, scope: str) -> str:
    """It lasts about an hour."""
    form = {"grant_type": "client_credentials", "client_id": app.client_id, "client_secret": secret, "scope": scope}
    with open_api(app.login_url, app.timeout_seconds) as login:
        return str(login.post(f"{quote(app.tenant_id or '', safe='')}/oauth2/v2.0/token", data=form)["access_token"])
