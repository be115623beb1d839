"""Read a mail as a message: its own words, without what it quotes or its signature."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parseaddr, parsedate_to_datetime

from hardwon.formats.chat.html import plain_text
from hardwon.model.chat import BOT_MARK

_HEADER_LENGTH = 2000
_ID = re.compile(r"<([^<>\s]+)>")
_NO_REPLY = re.compile(r"(?i)(?:no-?reply|do-?not-?reply|mailer-daemon)\b")
_SIGNATURE = re.compile(r"^-- $", re.MULTILINE)
_EARLIER_MAIL = re.compile(
    r"^(?:-{3,20} ?Original Message ?-{3,20}|(?:_{10,80}\n)?From: .{1,200}\n(?:Sent|Date): )", re.MULTILINE | re.I
)
_ATTRIBUTION = re.compile(r"^On .{1,200}(?:\n.{0,100})?wrote:$", re.MULTILINE)


@dataclass(frozen=True)
class Mail:
    id: str
    thread_id: str
    sender: str
    address: str
    subject: str
    sent_at: datetime | None
    text: str


def read_mail(raw: bytes) -> Mail:
    """Anyone can send a mail, so no mail is refused."""
    try:
        mail = message_from_bytes(raw, policy=policy.compat32)
        body = _body(mail)
    except RecursionError:
        mail, body = BytesHeaderParser().parsebytes(raw), ""
    id = next(iter(_ID.findall(_header(mail, "Message-ID"))), None) or hashlib.sha256(raw).hexdigest()[:32]
    earlier = _ID.findall(_header(mail, "References")) or _ID.findall(_header(mail, "In-Reply-To"))
    name, address = parseaddr(_header(mail, "From")[:300])
    subject = _decoded(_header(mail, "Subject"))
    is_automatic = _header(mail, "Auto-Submitted").lower() not in ("", "no") or _NO_REPLY.match(address)
    return Mail(
        id=id,
        thread_id=earlier[0] if earlier else id,
        sender=(_decoded(name) or address) + (BOT_MARK if is_automatic else ""),
        address=address,
        subject=subject,
        sent_at=_time(_header(mail, "Date")),
        text=_own_words(body) if earlier else f"{subject}\n\n{_SIGNATURE.split(body)[0]}".strip(),
    )


def _header(mail: Message, name: str) -> str:
    value = next((value for own, value in mail.raw_items() if own.lower() == name.lower()), "")
    return " ".join(value[:_HEADER_LENGTH].encode("ascii", "surrogateescape").decode(errors="replace").split())


def _decoded(header: str) -> str:
    with suppress(LookupError, ValueError, HeaderParseError):
        return str(make_header(decode_header(header)))
    return header


def _time(header: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(header)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _body(mail: Message) -> str:
    inline = [part for part in mail.walk() if part.get_content_disposition() != "attachment"]
    for kind in ("text/plain", "text/html"):
        for part in inline:
            if part.get_content_type() == kind and (text := _text(part).replace("\r\n", "\n")).strip():
                return plain_text(text) if kind == "text/html" else _unflowed(text, part)
    return ""


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    with suppress(LookupError, ValueError):
        return data.decode(part.get_content_charset("utf-8"), errors="replace")
    return data.decode(errors="replace")


def _unflowed(text: str, part: Message) -> str:
    """In flowed text, a space at a line's end says that the sender's program broke the line."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?<!^--) \n(?![>\n])", joint, text, flags=re.MULTILINE)


def _own_words(reply: str) -> str:
    text = _ATTRIBUTION.sub("", _SIGNATURE.split(_EARLIER_MAIL.split(reply)[0])[0])
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in text.split("\n") if not line.startswith(">"))).strip()
