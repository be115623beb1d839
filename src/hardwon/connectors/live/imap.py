"""Email, through IMAP. Mailboxes are opened read-only, and no mail is marked read."""

import imaplib
import ssl
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from time import mktime

from imap_tools import AND, BaseMailBox, ImapToolsError, MailBox, MailBoxStartTls, MailBoxUnencrypted

from hardwon.connectors.config import Email
from hardwon.connectors.cursor import Reading
from hardwon.connectors.evidence import Evidence, without_secrets
from hardwon.connectors.live.job import Job
from hardwon.connectors.live.microsoft import access_token
from hardwon.formats.chat.mail import read_mail
from hardwon.model.hosts import is_loopback
from hardwon.model.problems import InvalidInputError, UnavailableError
from hardwon.network.retrying import PassingError, patiently

_MOST_BYTES = 2 * 1024 * 1024
"""Of one mail. Its text comes before its attachments."""
_DROPPED = (imaplib.IMAP4.abort, ConnectionError, TimeoutError, ssl.SSLEOFError)


class _DroppedError(PassingError):
    pass


def fetch(job: Job, config: Email) -> Iterator[Reading]:
    for mailbox in config.channels or ["INBOX"]:
        yield patiently(partial(_sign_in_and_read, job, config, mailbox), after=_DroppedError)


def _sign_in_and_read(job: Job, config: Email, mailbox: str) -> Reading:
    secret, account = job.credential, None
    if config.client_id:
        secret = access_token(config, secret, config.scope)
    try:
        account = _connect(job, config)
        if config.client_id or config.auth == "xoauth2":
            account.xoauth2(config.username, secret, initial_folder=None)
        elif (config.username + secret).isascii():
            account.login(config.username, secret, initial_folder=None)
        else:
            account.login_utf8(config.username, secret, initial_folder=None)
        return _read(job, account, mailbox)
    except (ImapToolsError, imaplib.IMAP4.error, OSError) as error:
        passes = isinstance(error, _DROPPED) or "[UNAVAILABLE]" in str(error)
        said = without_secrets(f"{config.host}: {type(error).__name__}: {error}", secret)
        raise (_DroppedError if passes else UnavailableError)(said) from None
    finally:
        if account:
            with suppress(OSError):
                account.client.shutdown()


def _connect(job: Job, config: Email) -> BaseMailBox:
    if config.security == "none":
        if not is_loopback(config.host):
            raise InvalidInputError('`security = "none"` is for a bridge on this machine: it shows the password')
        return MailBoxUnencrypted(config.host, config.port or 143, config.timeout_seconds)
    # Without a context, imaplib accepts any certificate.
    context = ssl.create_default_context(cafile=job.workspace.root / config.ca_file if config.ca_file else None)
    if config.security == "starttls":
        return MailBoxStartTls(config.host, config.port or 143, config.timeout_seconds, ssl_context=context)
    return MailBox(config.host, config.port or 993, config.timeout_seconds, ssl_context=context)


def _read(job: Job, account: BaseMailBox, mailbox: str) -> Reading:
    account.folder.set(mailbox, readonly=True)
    validity, progress = str(account.client.response("UIDVALIDITY")[1][0]), job.progress(mailbox)
    known: dict[str, str] = progress.mark["ids"] if progress.mark.get("validity") == validity else {}
    # All UIDs are listed, and not only those after the last, for that is how a deletion shows.
    ids: dict[str, str] = {}
    messages: dict[str, Evidence] = {}
    listed = set(uids := account.uids(AND(date_gte=job.cursor.since.date(), deleted=False), charset=None))
    for uid in uids:
        if uid in known:
            ids[uid] = known[uid]
        elif message := _download(job, account, mailbox, uid):
            ids[uid] = message.id
            messages.setdefault(message.id, message)
    # A second mail with the same Message-ID must not rewrite the first.
    kept = {known[uid] for uid in ids if uid in known}
    new = [message for id, message in messages.items() if id not in kept]
    # A mail that is listed but not handed over could be any that is missing, but for those whose own UID has gone.
    missing = progress.seen.keys() if listed == ids.keys() else {known[uid] for uid in known.keys() - listed}
    return Reading(job.name, mailbox, new, set(missing) - set(ids.values()), {"validity": validity, "ids": ids})


def _download(job: Job, account: BaseMailBox, mailbox: str, uid: str) -> Evidence | None:
    status, parts = account.client.uid("FETCH", uid, f"(INTERNALDATE BODY.PEEK[]<0.{_MOST_BYTES}>)")
    if status != "OK":
        raise UnavailableError(f"mail {uid} of {mailbox} cannot be fetched: {parts}")
    if not (found := next((part for part in parts if isinstance(part, tuple)), None)):
        return None  # it was deleted meanwhile
    arrived = imaplib.Internaldate2tuple(b" ".join([found[0], *(part for part in parts if isinstance(part, bytes))]))
    mail = read_mail(found[1])
    return job.evidence(
        id=mail.id,
        channel=mailbox,
        timestamp=mail.sent_at or (datetime.fromtimestamp(mktime(arrived), UTC) if arrived else datetime.now(UTC)),
        username=mail.sender,
        message=mail.text,
        thread_id=mail.thread_id,
        metadata={"subject": mail.subject, "from": mail.address},
    )
