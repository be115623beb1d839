"""A Dovecot of one's own, unprivileged and on loopback."""

import grp
import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from tests.servers.programs import free_port, listens, program

PASSWORD, ACCESS_TOKEN = "plain mailbox words", "token1"
_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
disable_plaintext_auth = no
auth_failure_delay = 0
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
auth_mechanisms = plain xoauth2
passdb {{
  driver = static
  args = password={token}
  mechanisms = xoauth2
}}
passdb {{
  mechanisms = plain
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u allow_all_users=yes
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
_ACCOUNTS = 50


class Dovecot:
    def __init__(self):
        self._programs = program("dovecot"), program("openssl")
        self._folder = Path(tempfile.mkdtemp(prefix="hardwon-dovecot-"))
        self._unused = [f"support{number}" for number in range(_ACCOUNTS)]
        self.port, self.tls_port, self.certificate = free_port(), free_port(), self._folder / "cert.pem"

    def __enter__(self):
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        as_user = {"cwd": self._folder, **({**names, "extra_groups": []} if os.geteuid() == 0 else {})}
        shutil.chown(self._folder, account.pw_uid)
        config = _CONFIG.format(
            folder=self._folder, port=self.port, tls_port=self.tls_port, token=ACCESS_TOKEN, **names
        )
        (self._folder / "dovecot.conf").write_text(config)
        (self._folder / "passwords").write_text("".join(f"{name}:{{PLAIN}}{PASSWORD}\n" for name in self._unused))
        dovecot, openssl = self._programs
        request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=mail"
        request += " -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([openssl, *request.split()], check=True, capture_output=True, **as_user)
        self._process = subprocess.Popen([dovecot, "-F", "-c", self._folder / "dovecot.conf"], **as_user)
        while not listens(self.port):
            assert self._process.poll() is None, "Dovecot did not start"
            time.sleep(0.05)
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def new_account(self):
        """Its name, and a connection that is signed in to it."""
        name, client = self._unused.pop(), imaplib.IMAP4("127.0.0.1", self.port, timeout=30)
        client.login(name, PASSWORD)
        return name, client
