import imaplib
from email.message import EmailMessage

import pytest

from hardwon.connectors.live import imap
from tests.servers.chat import TOKEN, Graph
from tests.servers.dovecot import ACCESS_TOKEN, PASSWORD, Dovecot


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def account(workspace, dovecot, monkeypatch):
    name, client = dovecot.new_account()
    monkeypatch.setenv("AIW_EMAIL_PASSWORD", PASSWORD)
    workspace.connect("email", host="127.0.0.1", port=dovecot.tls_port, username=name, ca_file=str(dovecot.certificate))
    with client:
        yield client


def deliver(account, id, body, mailbox="INBOX", sender="Développeur", **headers):
    mail = EmailMessage()
    for name, value in {"From": f"{sender} <team@example.com>", "Message-ID": f"<{id}@example.com>", **headers}.items():
        mail[name] = value
    mail.set_content(body)
    assert account.append(mailbox, None, None, mail.as_bytes())[0] == "OK"


def expunge_first(account):
    account.select("INBOX")
    account.store("1", "+FLAGS", "\\Deleted")
    account.expunge()


def test_a_mail_thread_becomes_a_candidate_and_stays_unread(workspace, account, memory):
    deliver(account, "a", "fatal: bad object HEAD", Subject="Dépôt cassé")
    deliver(
        account,
        "b",
        "Try `git fetch --refetch`\n\n> fatal: bad object HEAD",
        sender="Lead",
        References="<a@example.com>",
    )
    deliver(account, "c", "That worked.\n-- \nSent from a phone", References="<a@example.com> <b@example.com>")
    assert workspace.sync() == (3, 0, 0)
    assert sorted(workspace.texts()) == [
        "Dépôt cassé\n\nfatal: bad object HEAD",
        "That worked.",
        "Try `git fetch --refetch`",
    ]
    assert {one["username"] for one in workspace.inbox()} == {"Développeur", "Lead"}
    assert memory.candidates().candidates[0].draft.steps == ("git fetch --refetch",)
    account.select("INBOX", readonly=True)
    assert account.search(None, "UNSEEN RECENT")[1] == [b"1 2 3"]


def test_only_new_mail_is_added_and_deleted_mail_goes(workspace, account):
    deliver(account, "a", "first")
    workspace.sync()
    assert workspace.sync() == (0, 0, 0)
    deliver(account, "a", "an impostor")
    assert workspace.sync() == (0, 0, 0)
    deliver(account, "b", "second")
    expunge_first(account)
    expunge_first(account)
    assert workspace.sync() == (1, 0, 1)
    assert workspace.texts() == ["second"]


def test_mail_that_moves_to_another_synced_mailbox_is_not_deleted(workspace, account):
    account.create("R&AOk-solu")
    workspace.connect("email", channels=["INBOX", "Résolu"])
    deliver(account, "a", "first")
    workspace.sync()
    account.select("INBOX")
    account.copy("1", "R&AOk-solu")
    expunge_first(account)
    assert workspace.sync() == (0, 1, 0)
    assert workspace.inbox()[0]["channel"] == "Résolu"


def test_a_new_uidvalidity_neither_doubles_nor_misses_mail(workspace, account):
    date = {"Date": "Mon, 02 Mar 2026 09:00:00 +0100"}
    account.create("Help")
    workspace.connect("email", channels=["Help"])
    deliver(account, "a", "first", "Help", **date)
    workspace.sync()
    account.delete("Help")
    account.create("Help")
    deliver(account, "b", "takes the first UID", "Help")
    deliver(account, "a", "first", "Help", **date)
    assert workspace.sync() == (1, 0, 0)
    assert workspace.texts() == ["first", "takes the first UID"]


@pytest.mark.parametrize("security", ["starttls", "none"])
def test_the_plain_port_works(workspace, account, dovecot, security):
    deliver(account, "a", "hello")
    workspace.connect("email", port=dovecot.port, security=security)
    assert workspace.sync() == (1, 0, 0)


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"ca_file": ""}, "CERTIFICATE_VERIFY_FAILED"),
        ({"username": "stranger"}, "Authentication failed"),
        ({"channels": ["INBOX", "Nowhere"]}, "Nowhere"),
    ],
)
def test_a_refusal_stores_nothing(workspace, account, settings, problem):
    deliver(account, "a", "hello")
    workspace.connect("email", **settings)
    assert problem in workspace.failure()
    assert workspace.inbox() == []
    assert not any(PASSWORD.encode() in data for data in workspace.files().values())


def test_an_access_token_signs_in_by_xoauth2_and_is_no_password(workspace, account, monkeypatch):
    deliver(account, "a", "hello")
    monkeypatch.setenv("AIW_EMAIL_PASSWORD", ACCESS_TOKEN)
    assert "Authentication failed" in workspace.failure()
    workspace.connect("email", auth="xoauth2")
    assert workspace.sync() == (1, 0, 0)


def test_a_microsoft_app_gets_its_own_token(workspace, account, monkeypatch):
    deliver(account, "a", "hello")
    monkeypatch.setenv("AIW_EMAIL_PASSWORD", TOKEN)
    with Graph() as login:
        workspace.connect(
            "email", tenant_id="tenant", client_id="app", login_url=login.url, scope=f"{login.url}/.default"
        )
        assert workspace.sync() == (1, 0, 0)
        assert "Authentication failed" in workspace.failure()  # the mail server knows only the first token


def test_a_dropped_connection_is_made_again(workspace, account, monkeypatch):
    deliver(account, "a", "hello")
    download, drops = imap._download, [imaplib.IMAP4.abort("socket error: EOF")]

    def drop_once(*args):
        if drops:
            raise drops.pop()
        return download(*args)

    monkeypatch.setattr(imap, "_download", drop_once)
    assert (workspace.sync(), drops) == ((1, 0, 0), [])


def test_a_mail_that_is_listed_but_not_handed_over_stays(workspace, account, monkeypatch):
    deliver(account, "a", "hello")
    workspace.sync()
    workspace.connect("email", history_days=365)
    monkeypatch.setattr(imap, "_download", lambda *_: None)
    assert [workspace.sync(), workspace.sync()] == [(0, 0, 0)] * 2
