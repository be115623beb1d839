"""Tell a command from the words around it, in code marks or without them."""

import re
from collections.abc import Iterator

from hardwon.learn.commands.call import Effect
from hardwon.learn.commands.scripts import read_script
from hardwon.learn.errors.lines import role_of
from hardwon.learn.errors.wordings import Role
from hardwon.learn.words import STOP_WORDS, vocabulary
from hardwon.programs import known

_PROGRAMS = vocabulary("""
    sudo apt apt-get dnf yum apk brew pacman snap choco winget systemctl service sysctl launchctl xcode-select xattr
    docker docker-compose podman kubectl helm minikube kind terraform pulumi ansible-playbook vagrant aws gcloud az gh
    npm npx pnpm yarn bun node nvm corepack deno tsc pip pip3 pipx uv poetry pipenv conda mamba pyenv python python3
    pytest tox alembic pre-commit ruff mypy cargo rustup go make cmake ninja bazel gradle mvn java dotnet swift pod
    flutter bundle gem rails rake rbenv ruby composer php mix psql pg_ctl mysql redis-cli sqlite3 openssl ssh-keygen
    ssh-keyscan gpg rsync scp direnv asdf mise nix bash sh zsh wsl just task temporal vault prisma
    update-ca-certificates
""")
_ALSO_WORDS = vocabulary("""
    make go just task kind service set export source find kill touch cat head tail less more sort cut file type which
    date history man top free patch install mount alias hash id locate locale tree command host groups jobs column
    strings diff bundle mix pod node java python ruby swift vault temporal snap gem rails env ping zip truncate stat
""")
_SUBCOMMANDS = vocabulary("""
    clean install build test mod get generate deps update upgrade migrate setup bootstrap reset dev exec all run lint
    pristine login refresh
""")
_ENDS_A_COMMAND = (STOP_WORDS - {"a", "s", "t"}) | vocabulary("""
    first again after before instead now once also maybe fixed fixes worked works did does helped helps solved gives
    fails failed didn't doesn't don't it's that's i'm i've i'd you'll usually always just here thanks though because
    keeps throws says dies crashes returns seems needs still won't isn't can't locally yesterday today might every
    sorted resolved cleared unblocked made took went
""")
_OF_PROSE = vocabulary("the is are was were i you we it that this should would could cannot not been has have your")
_SHELL_LIKE = re.compile(r"(?:^| )(?:--?[A-Za-z]|[~.]{0,2}/\w|\.\w|\w+=|&&|\| )|\w/\w|\w\.(?:py|sh|js|rb|txt|ya?ml)\b")
_PROGRAM = re.compile(r"[a-z][\w.+-]*|[A-Z][a-z]+-[A-Z]\w+")
_SCRIPT = re.compile(r"(?:\.{1,2}|~|bin|scripts?|tools|[\w.-]+/bin)/[\w./-]*\w|[\w./-]+\.sh")
_SETTINGS = re.compile(r"(?:[A-Z_][A-Z\d_]*=\S* +)+")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'| #.*")
_SQL = re.compile(r"(?:ALTER|CREATE|DROP|GRANT|REINDEX|VACUUM|UPDATE|DELETE|TRUNCATE|SELECT) .*;")
_CODE = vocabulary("import from def class return const let var func fn if for while print public package use")
_LEADS_IN = re.compile(
    r"(?i)(?:^\W*(?:\d[.)] )?|: |\b(?:try|tried|trying|(?:re-?)?run|ran|running|do|did|doing|use|used|using|with|or|"
    r"then|and|just|a|but|is|was|via) |[,.!] )$"
)
_NOUN_BEFORE = re.compile(r"(?i)\b(?:the|my|our|your|this|that|in|on|of|for|from|to|an?) $")
_TOKEN = re.compile(r"(?:\"[^\"]{0,300}\"|(?<!\w)'[^']{0,300}'|\S)+")


def is_command(text: str) -> bool:
    """Of a text that is marked as code."""
    line = text.strip().partition("\n")[0][:1000]
    line = line[found.end() :] if (found := _SETTINGS.match(line)) else line
    program, *args = _QUOTED.sub(" _", line).split() or [""]
    if _SQL.fullmatch(line) or (_SCRIPT.fullmatch(program) and not program.endswith((".json", ".yml", ".toml"))):
        return True
    if not args or _OF_PROSE.intersection(args[1:] if args[0] == "i" else args) or args[0] in ("=", ":=", "error"):
        return program in ("ldconfig", "update-ca-certificates")
    if args[0].endswith(":") or args[0] in ("ERR!", "WARN"):
        return False
    if is_program(program) or program == ".":
        return True
    is_plain = not re.search(r"[(){};,]|: ", line) and program not in _CODE and not program.endswith(".")
    return bool(_PROGRAM.fullmatch(program)) and is_plain and role_of(line) in (Role.PLAIN, Role.NOISE)


def bare_commands(line: str) -> Iterator[tuple[int, int]]:
    """Where a line of prose holds commands. Only known programs count, and one that is also a word needs more proof."""
    tokens, index = list(_TOKEN.finditer(line)), 0
    while index < len(tokens):
        first, index = tokens[index], index + 1
        if not is_program(first[0]) and not _SCRIPT.fullmatch(first[0].rstrip(".,?!")):
            continue
        is_led_in = _LEADS_IN.search(line[max(0, first.start() - 12) : first.start()])
        last = first
        while index < len(tokens) and not _ends_clause(last[0]) and not _is_talk(tokens[index][0], last[0]):
            last, index = tokens[index], index + 1
        end = last.end() - (len(last[0]) - len(last[0].rstrip(".,?!:;)")) if _ends_clause(last[0]) else 0)
        program, *args = (text := line[first.start() : end]).split()
        is_sure = program not in _ALSO_WORDS or _SHELL_LIKE.search(text) or (args and args[0] in _SUBCOMMANDS)
        has_flags = len(args) > 1 and _SHELL_LIKE.search(text)
        is_long = len(args) > 1 and program not in _ALSO_WORDS and not _NOUN_BEFORE.search(line[: first.start()][-8:])
        if is_sure and (is_led_in or has_flags or is_long) and is_command(text):
            yield first.start(), end


def effect_of(command: str) -> Effect:
    return max((call.effect for call in read_script(command).calls), key=lambda one: one.value, default=Effect.UNKNOWN)


def program_of(command: str) -> str:
    return next((call.program for call in read_script(command).calls[-1:]), "")


def _ends_clause(token: str) -> bool:
    return token.endswith((".", ",", "?", "!", ":", ";")) and token.strip("./") != "" and not token.endswith("/...")


def _is_talk(token: str, previous: str) -> bool:
    word = token.lower().rstrip(".,?!:")
    is_aside = token[0] in "(\ue000\u2013\u2014" or token == "-" or token[0] == ":" or ord(token[0]) > 0x2500
    return is_aside or (word in _ENDS_A_COMMAND and not (word == "i" and is_program(previous)))


def is_program(word: str) -> bool:
    return word in _PROGRAMS or known().is_standard(word)
