"""Secrets that no name is joined to: the command, the line or the value itself gives them away."""

import pytest

from hardwon.hooks.events import Step
from hardwon.hooks.spool import Spool
from hardwon.redaction import REDACTED, redact
from tests.redaction.rows import LONG, WORD

HEX = "7c1e9a4f" + "03bd62e85f9a1c7d40e6b238"
UUID = "7c1e9a4f-03bd-42e8-9f9a-1c7d40e6b238"
PASSWORDS = ("Harbour" + "1987", "Pine!" + "Cone77", "gr33n-" + "t3apot", WORD)

ASK_FOR_ONE = [
    "printenv MAIL_API_KEY",
    'echo "$SMTP_PASSWORD"',
    "docker exec db cat /run/secrets/db",
    "cat config/credentials/staging.key",
    "cat ~/.vault_pass",
    "jq -r .client_secret client.json",
    "grep ^DB_PASS= .env | cut -d= -f2",
    "kubectl get secret shop -o jsonpath='{.data.admin}' | base64 -d",
    "terraform output -raw db_password",
    "heroku config:get MAIL_TOKEN -a shop",
    "aws ssm get-parameter --name /shop/db --with-decryption --query Parameter.Value --output text",
    "pass show shop/db",
    "pass shop/db",
    "cat deploy_pass.txt",
    "php artisan key:generate --show",
    "op read op://shop/db/admin",
    "sudo openssl rand -hex 16",
    "python -c 'import secrets; print(secrets.token_hex(16))'",
    "curl -s https://example.com/login | jq -r .access_token",
    "psql -Atc 'select api_key from shops'",
]
ASK_FOR_NONE = [
    "docker run -d -e POSTGRES_PASSWORD=[REDACTED] postgres",
    'curl -H "Authorization: Bearer $TOKEN" https://example.com/builds | jq -r .id',
    "TOKEN=$(gh auth token); ./last-build.sh",
    "deploy --token $TOKEN --print-id",
    "git rev-parse fix-password-reset",
    "cat master.key | md5sum | cut -c1-32",
]
LINES_OF_A_LOGIN = [
    "Sign in as ci with ◊ and change it",
    "connect('db', 'ci', '◊')",
    "page.getByLabel('Password').fill('◊');",
    "cy.get('#password').type('◊')",
    "const key = process.env.JWT_SECRET ?? '◊';",
    "ENV.fetch('DB_PASSWORD') { '◊' }",
    "- tap: Password\n- enter: '◊'",
    "Default login: admin / ◊",
    "Created user ci (◊)",
]
FIELDS = [
    "primary  full  ◊",
    "| ci | ◊ | 2026 |",
    "ci,◊,active",
    '"ci" "◊"',
    "HEADERS=x-team=◊",
    "<a>◊</a>",
    "frobctl -t ◊ up",
    "https://example.com/accept-invite/◊",
]
HARMLESS = [
    "connect(timeout=100*time.Millisecond)",
    "/Users/dev/card.css: width: calc(25%-2rem)",
    "user Alice2024 not found",
    "login failed: Error401",
    "admin.py uses Float64 and Ed25519",
    "&lt;enum &#x27;YearInSchool&#x27;&gt;",
    f"{WORD}{WORD}  running  3 days",
    f"request id: {WORD}{WORD}",
]


@pytest.mark.parametrize("command", ASK_FOR_ONE)
def test_an_output_goes_when_its_command_asked_for_a_secret(command):
    for secret in (HEX, UUID, *PASSWORDS):
        assert redact(f"{secret}\n", command) == f"{REDACTED}\n"
        assert redact(f"$ {command}\n{secret}").endswith(f"\n{REDACTED}")


@pytest.mark.parametrize("command", ASK_FOR_ONE)
def test_such_a_command_keeps_its_errors(command):
    for error in ("Error: not found", "Forbidden", f"denied (request id: {HEX})", "db_password.txt", "null"):
        assert redact(error, command) == error


@pytest.mark.parametrize("command", ASK_FOR_NONE)
def test_a_hash_stays_when_its_command_only_used_or_named_a_secret(command):
    assert redact(HEX, command) == HEX


def test_the_gate_reads_a_records_text_by_its_command_and_knows_a_retry(memory):
    sent = [{"role": "tool_result", "command": "printenv MAIL_API_KEY", "text": HEX}]
    first, again = memory.ingest(sent), memory.ingest([sent[0] | {"text": REDACTED}])
    assert again.job_id == first.job_id


def test_a_hook_keeps_no_output_that_its_command_shows_to_be_a_secret(tmp_path):
    (spool := Spool(tmp_path)).add_step(Step("Bash", "printenv MAIL_API_KEY", HEX, False), "/srv/shop")
    [entry] = spool.entries("record")
    assert HEX not in entry.read_text()


def test_a_user_can_say_which_command_prints_a_secret(added_facts):
    added_facts('[prints]\nsecrets = ["frobctl reveal"]')
    assert redact(HEX, "frobctl reveal shop") == REDACTED
    assert redact(HEX, "frobctl describe shop") == HEX


@pytest.mark.parametrize("line", LINES_OF_A_LOGIN)
def test_a_made_up_word_goes_from_a_line_that_speaks_of_a_login(line):
    for password in PASSWORDS:
        assert redact(line.replace("◊", password)) == line.replace("◊", REDACTED)


def test_a_word_with_both_cases_a_digit_and_a_sign_goes_anywhere():
    assert redact(f"frobctl -p {PASSWORDS[1]} shop") == f"frobctl -p {REDACTED} shop"


@pytest.mark.parametrize("place", FIELDS)
def test_a_long_random_string_goes_from_any_field(place):
    assert redact(place.replace("◊", LONG)) == place.replace("◊", REDACTED)


@pytest.mark.parametrize("text", HARMLESS)
def test_names_code_and_ids_stay(text):
    assert redact(text) == text


def test_letters_alone_are_random_if_they_cannot_be_spoken():
    assert redact("Saved Mail:Pass = xkqtrwbanzplmhev to it") == f"Saved Mail:Pass = {REDACTED} to it"
    assert redact("token: lengthstrengths") == "token: lengthstrengths"


@pytest.mark.parametrize("password", ["l1ghthouse", "maple-anchor-velvet4"])
def test_less_is_asked_of_the_argument_after_a_user(password):
    assert redact(f"connect('db', 'ci', '{password}')") == f"connect('db', 'ci', '{REDACTED}')"
    assert redact(first := f"connect('{password}')") == first


def test_every_value_in_a_settings_row_goes():
    assert redact(f"APP_SECRET  {HEX}  {HEX[::-1]}  n/a") == f"APP_SECRET  {REDACTED}  {REDACTED}  n/a"


def test_words_with_a_dot_and_a_number_are_no_code():
    assert redact("[pass] => Maple.Anchor41") == f"[pass] => {REDACTED}"
    assert redact(code := "[pass] => Config.Base64") == code
