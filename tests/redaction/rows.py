"""Texts that hold a secret, and texts that only look so. Secrets are put together here, so no scanner finds one."""

WORD = "Zq7v" + "K2mXp9Lw4Rt8"
LONG = WORD * 3
PEM_LINES = "\n".join([WORD * 4] * 3)
BEGIN, END = (f"-----{edge} RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))

# Known by their issuer's prefix, wherever they stand.
TOKENS = {
    prefix: prefix + rest
    for prefix, rest in {
        "hwk_": LONG[:40],
        "ghp_": LONG[:36],
        "github_pat_": f"{WORD}_{LONG}",
        "glpat-": LONG[:20],
        "AKIA": WORD.upper(),
        "xoxb-": f"1234-5678-{WORD}",
        "sk-": LONG,
        "sk-ant-": f"api03-{LONG}",
        "AIza": LONG[:35],
        "sk_live_": LONG[:24],
        "npm_": LONG[:36],
        "pypi-Ag": LONG,
        "hf_": LONG[:34],
        "hvs.": LONG,
        "dckr_pat_": LONG[:27],
        "dop_v1_": "0a1b" * 16,
        "gsk_": LONG,
        "SG.": f"{LONG[:22]}.{LONG[:43]}",
        "AGE-SECRET-KEY-1": (WORD * 4).upper()[:58],
        "eyJ": f"{WORD}.{WORD}.{WORD}",
    }.items()
}

# ◊ is the secret's place. Here the place says enough, so even a plain word goes.
PLACES_OF_ANY_PASSWORD = [
    "postgres://app:◊@db/x",
    "redis://:◊@cache:6379/0",
    "app:◊@tcp(db:3306)/shop",
    "jdbc:mysql://db/x?user=app&password=◊&ssl=true",
    "Server=db;User Id=sa;Password=◊;",
    "host=db password=◊ user=app",
    "PGPASSWORD=◊ psql -h db",
    "export DB_PASS='◊'",
    "MEMORY_API_KEY=◊",
    'SECRET_KEY = "◊"',
    "password: ◊",
    '{"password": "◊", "user": "app"}',
    r"{\"password\": \"◊\"}",
    "{'api_key': '◊'}",
    'os.environ["API_KEY"] = "◊"',
    '$env:API_KEY = "◊"',
    "ENV DB_PASSWORD ◊",
    "- name: DB_PASSWORD\n  value: ◊",
    '{"name": "DB_PASSWORD", "value": "◊"}',
    "<password>◊</password>",
    "<apiKey>◊</apiKey>",
    "deploy --password ◊ --yes",
    "deploy --password=◊",
    "helm install --set db.password=◊ shop",
    "kubectl create secret generic db --from-literal=password=◊",
    "aws configure set aws_secret_access_key ◊",
    "mysql -u root -p◊ shop",
    "/usr/bin/mysqldump -u root -p'◊' shop",
    "docker exec db mysql -uroot -p◊",
    "redis-cli -h cache -a ◊ ping",
    "sshpass -p ◊ ssh db",
    "docker login -u ci -p ◊ example.com",
    "echo ◊ | docker login -u ci --password-stdin",
    'echo "◊" | sudo -S apt update',
    "sqlcmd -S db -U sa -P ◊",
    "unzip -P ◊ backup.zip",
    "ldapsearch -x -w ◊",
    "openssl rsa -passin pass:◊",
    "curl -u admin:◊ https://example.com",
    'curl -H "Authorization: Bearer ◊" https://example.com',
    'curl -H "apikey: ◊" https://example.com',
    "Cookie: session=◊",
    "ALTER USER app WITH PASSWORD '◊';",
    "create user app identified by '◊';",
    "machine example.com login ci password ◊",
]

# Here words stand too, so only a value that looks generated goes.
PLACES_OF_A_GENERATED_SECRET = [
    "token: ◊",
    "password:◊",
    "DBPASS=◊",
    "API_KEY_PROD=◊",
    "DB_PASSWORD_2=◊",
    "STRIPE_KEY=◊",
    "deploy --password \\\n    ◊",
    "sent bearer ◊ twice",
    '{"auth": "◊"}',
    "https://◊@example.com/shop.git",
    "https://example.com/report?sig=◊&page=2",
    "https://hooks.slack.com/services/◊",
    "https://discord.com/api/webhooks/1234/◊",
    "https://api.telegram.org/bot1234:◊/getMe",
]

HARMLESS = [
    # Hashes, ids and names.
    "commit 3f786850e387550fdab836ed7e6dc881de23001b",
    "image@sha256:" + "9f86d081" * 8,
    "request 123e4567-e89b-12d3-a456-426614174000 failed",
    "pip install sk-learn-examples-2024",
    "task-0123456789abcdefghijklmn",
    "-----BEGIN PUBLIC KEY-----",
    # Errors about secrets.
    'FATAL: password authentication failed for user "app"',
    "Access denied for user 'app'@'db' (using password: YES)",
    "passwd: Authentication token manipulation error",
    "cat: /etc/passwd: Permission denied",
    "SyntaxError: Unexpected token: punc",
    "Error: invalid token: expired",
    "KeyError: 'API_KEY'",
    'error: secret "db" not found',
    "fatal: could not read Password for 'https://ci@example.com': No such device",
    "Authorization: Bearer token is missing",
    "error: --password is required",
    "  --password    The password to log in with",
    "tests/test_auth.py::test_password PASSED",
    # References and placeholders.
    "export TOKEN=$(cat token.txt)",
    "export API_KEY=$API_KEY",
    "password: ${{ secrets.DB }}",
    "postgres://app:${DB_PASSWORD}@db/x",
    "curl -u $USER:$PASS https://example.com",
    'echo "$TOKEN" | docker login --password-stdin',
    "API_KEY=<your key>",
    "API_KEY=your-key-here",
    "deploy --token-file /run/token",
    "PASSWORD_FILE=secrets2/db",
    "SECRET_NAME=shop-db-v2",
    # Code.
    'password=os.environ["DB"]',
    "password=decrypt(blob2)",
    "connect(password=password)",
    "def login(password: str):",
    "api_key: Optional[str] = None",
    "token=tokenizer.eos_token",
    'input("Password: ")',
    # Names that only sound secret.
    "max_tokens=4096",
    "TOKEN_TTL=3600s",
    "SORT_KEY=name",
    "REQUIRE_PASSWORD=0",
    "num_pass: 12",
    "proxy_pass: http://app:80",
    "PWD=/srv/app",
    "OLDPWD=/Volumes/Data/shop",
    # Options and addresses.
    "mysql -u root -p shop",
    "docker run --name mysql -p3306:3306 mysql",
    "docker run -d --name mongodb -p 27017:27017 mongo:7",
    "find /var/lib/mysql -perm 600 -print",
    "docker build --secret id=npm,src=.npmrc .",
    "git clone ssh://git@example.com:2222/shop.git",
    "pip install git+ssh://git@example.com:team2/shop@v1",
    "http://localhost:8080/@scope/name",
    "\x1b[31merror\x1b[0m: no password was given",
]

# The documentation names these as not caught.
KNOWN_MISSES = [
    "The password is ◊",
    "htpasswd -b users ci ◊",
    "password: |\n  ◊",
    "https://example.com/?next=https%3A%2F%2Fci%3A◊%40db",
]
