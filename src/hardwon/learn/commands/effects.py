"""Tell looking from changing: by program where it is a standard one, else by verb."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hardwon.learn.commands.call import Effect
from hardwon.learn.words import is_file, split_words, vocabulary

_IDLE = vocabulary("echo printf sleep true false : wait clear exit set read yes test [ seq")
_VIEWERS = vocabulary("""
    cat zcat bzcat xzcat zstdcat bat head tail less more nl tac od xxd hexdump strings wc column cut sort uniq tr
    grep egrep fgrep zgrep rg ag ack ls ll dir tree find fd locate stat file du df diff cmp comm readlink realpath
    which whereis type command pwd whoami id groups hostname uname date env printenv locale history man getent
    ps pgrep pidof top jobs free uptime nproc lsof ss netstat journalctl dmesg ldd nm objdump readelf namei
    getfacl lsattr lsblk lscpu zipinfo basename dirname nvidia-smi sed
""")
_QUERIES = vocabulary("""
    jq yq awk xmllint md5sum sha1sum sha256sum sha512sum cksum base64 iconv ping dig nslookup nc pg_isready
    apt-cache dpkg-query pkg-config pytest unittest jest vitest mocha rspec phpunit mypy pyright flake8 pylint
    shellcheck yamllint py_compile json.tool curl http
""")
FILE_TOOLS = vocabulary("""
    cp mv rm rmdir mkdir touch ln chmod chown chgrp chattr setfacl install truncate tee dd dos2unix unix2dos unlink
""")
_CHANGERS = FILE_TOOLS | vocabulary("""
    cd pushd export unset source . eval alias declare ulimit umask hash kill pkill killall patch wget venv virtualenv
    createdb createuser dropdb dropuser useradd usermod groupadd ldconfig mount umount gunzip unxz bunzip2 ssh-add
""")
STANDARD_TOOLS = _VIEWERS | _CHANGERS | vocabulary("curl jq awk git tar unzip zip ssh ping")

_LOOKING = vocabulary("""
    list ls show get describe status info inspect view cat log logs history diff search find query select explain
    version help which where why tree env print dump read head heads current top stats stat ping whoami outdated
    freeze check validate verify lint test tests doctor diagnose audit blame reflog shortlog rev grep count exists
    keys scan ttl pttl type len llen hlen scard zcard dbsize lrange zrange smembers hget hgetall hkeys mget xinfo
    xlen xrange peek lookup fsck about think calculate plan preview
""")
_LISTING = vocabulary("list ls show status info")
_ALSO_NOUNS = vocabulary("audit test tests log logs env head keys top type plan preview stats count history new book")
_LOOKING_PREFIXES = ("show", "list", "describe", "print", "inspect")
# What follows one of these is its object, even when it reads as a verb.
_TRANSITIVE = vocabulary("""
    install uninstall reinstall add remove rm del delete drop create set unset put require checkout switch use
    init new make generate gen import enable disable grant revoke start stop restart kill push pull clone fetch
    write update upgrade rename move copy cancel send book build
""")
_CHANGING = vocabulary("""
    apply commit merge rebase reset restore revert stash tag branch cherry clean clear purge prune flush flushdb
    flushall migrate makemigrations downgrade stamp sync lock unlock link tidy vendor download reload repair fix
    format fmt rebuild compile configure config login logout up down scale rollout patch edit replace save load
    seed approve trust allow pin dedupe ci i abort continue autoload autoupdate collectstatic expire persist
""")
_ASKING_FLAG = re.compile(
    r"--?(?:help|version|dry-?run|dryrun|collect-only|syntax-check|what-?if)(?:=\w+)?|-h"
    r"|--(?:list|show|print|get|dump|describe|status|info|explain|fingerprint)[\w-]*"
)
_CHANGING_FLAG = re.compile(
    r"--(?:fix|write|in-place|import|add|set|unset|delete|remove|install|create|init|update|upgrade|kill|repair"
    r"|(?:quick-|full-)?gen(?:erate)?|quick|auto-?correct|daemon|reload)\b|--clear"
)
# Short flags with which a program only checks or lists.
_ASKING_SHORT_FLAGS = {
    "ruby": "-c -wc -cw -v",
    "perl": "-c -wc -cw -v -V",
    "php": "-l -m -i -v --ini",
    "node": "-c --check -v",
    "luac": "-p -l",
    "bash": "-n",
    "sh": "-n",
    "make": "-n -p -q",
    "go": "-c -n",
    "rake": "-T -P -n",
    "unzip": "-v -Z",
    "rsync": "-n -avn -an",
    "dpkg": "-l -L -s -S",
    "ssh-keygen": "-l -lf -F",
    "openssl": "-noout",
    "crontab": "-l",
    "psql": "-l",
}
_ARCHIVERS = vocabulary("unzip gzip xz zstd bzip2 lz4")
_CODE_FLAGS = {
    "python": "-c",
    "node": "-e -p",
    "ruby": "-e",
    "perl": "-e -E",
    "php": "-r",
    "lua": "-e",
    "rscript": "-e",
}
_CODE_CHANGES = re.compile(
    r"""open\([^\n]{0,200}['"][wa]b?\+?['"]|\.write|write_?file|file_put_contents|\.(?:save|dump|commit|to_csv|to_json)\b"""
    r"|\b(?:makedirs|mkdir|chdir|rename|unlink|rmtree|copyfile|download|urlretrieve|extractall|create|delete)\w{0,20}\("
    r"|\bshutil\.|os\.environ\[[^\n]{0,80}\] ?=|sys\.path\.(?:append|insert)",
    re.IGNORECASE,
)
_SQL_CHANGE = re.compile(
    r"(?:^|;)\s{0,20}(?:create|alter|drop|insert|update|delete|grant|revoke|truncate|vacuum|analyze|reindex|replace"
    r"|flush|rename|set global|copy|\\copy|\.import|\.read|\.restore|pragma \w+ ?=)(?:\s|;|$|(?<==))"
    r"|\b(?:setval|pg_terminate_backend|pg_reload_conf)\(",
    re.IGNORECASE | re.MULTILINE,
)
_SQL_QUERY = re.compile(
    r"\s{0,20}(?:(?:select|show|describe|desc|explain|pragma|with)\s|\\[dlz]|\.(?:tables|schema))", re.I
)
_SENDING_FLAG = re.compile(
    r"-[a-zA-Z]{0,5}[dFToO]|--(?:data|json|form|upload|output).*|(?:-X)?(?:POST|PUT|PATCH|DELETE)"
)
_LINE_RANGE = re.compile(r"NR ?[<>=]")
_IN_PLACE = re.compile(r"-[a-zA-Z0]{0,4}i.{0,8}|--in-place.*")


def effect_of(program: str, args: Sequence[str], stdin: str = "") -> Effect:
    if program not in _VIEWERS and _names_an_output(args):
        return Effect.CHANGE
    if only_asks(program, args):
        return Effect.VIEW if program in _VIEWERS else Effect.QUERY
    if edited_in_place(program, args) or (program == "find" and {"-delete", "chmod", "rm", "touch"} & set(args)):
        return Effect.CHANGE
    if program in _CHANGERS or (program == "set" and "-a" in args):
        return Effect.CHANGE
    if program in _IDLE:
        return Effect.NONE
    if program in _VIEWERS or program == "mem" or (program == "awk" and any(map(_LINE_RANGE.match, args[:1]))):
        return Effect.VIEW
    if code := inline_code(program, args, stdin):
        return effect_of_code(code)
    if program == "curl" and any(_SENDING_FLAG.fullmatch(arg) for arg in args) and "/dev/null" not in args:
        return Effect.CHANGE
    if any(_CHANGING_FLAG.match(arg) for arg in args):
        return Effect.CHANGE
    if program in _QUERIES:
        return Effect.QUERY
    return _effect_of_sql([*args, stdin]) or _effect_of_subcommand(program, args)


def _names_an_output(args: Sequence[str]) -> bool:
    """Whatever its verb, it writes the file that `-o` or `--output` names."""
    words = [word for arg in args for word in arg.split("=", 1)]
    return any(re.fullmatch(r"-o|--?out(?:put|file)?", flag) and is_file(value) for flag, value in pairwise(words))


def only_asks(program: str, args: Sequence[str]) -> bool:
    """It asks for help, a listing or a dry run, and does not do the program's work."""
    short_flags = _ASKING_SHORT_FLAGS.get(program, "").split()
    if program in _ARCHIVERS and any(re.fullmatch(r"-[vq]*[lt][vq]*", arg) for arg in args):
        return True
    if program == "tar" and args and not args[0].startswith("--") and "t" in args[0]:
        return True
    return any(
        arg in short_flags or (_ASKING_FLAG.fullmatch(arg) and not (arg in ("-h", "--version") and arg != args[-1]))
        for arg in args
    )


def edited_in_place(program: str, args: Sequence[str]) -> list[str]:
    """The files that `sed -i` and its like rewrite."""
    if program not in ("sed", "perl", "yq", "ruby") or not any(_IN_PLACE.fullmatch(arg) for arg in args):
        return []
    operands = [arg for arg in args if not arg.startswith("-")][1:]
    return [operand for operand in operands[:-1] if is_file(operand)] + operands[-1:]


def inline_code(program: str, args: Sequence[str], stdin: str) -> str:
    """The code of `python -c` or `node <<EOF`."""
    if program not in _CODE_FLAGS:
        return ""
    for flag, value in pairwise(args):
        if flag in _CODE_FLAGS[program].split():
            return value
    return "" if any(is_file(arg) for arg in args) else stdin


def effect_of_code(code: str) -> Effect:
    return Effect.CHANGE if _CODE_CHANGES.search(code[:20_000]) else Effect.QUERY


def effect_of_verbs(words: Sequence[str]) -> Effect:
    effect = Effect.UNKNOWN
    for word in words:
        if word in _TRANSITIVE:
            return Effect.CHANGE
        if word in _LOOKING or word.startswith(_LOOKING_PREFIXES):
            return Effect.QUERY
        if word in _CHANGING:
            effect = Effect.CHANGE
    return effect


def _effect_of_sql(texts: Sequence[str]) -> Effect | None:
    statements = [text[:4000] for text in texts if not text.isidentifier()]
    if any(_SQL_CHANGE.search(statement) for statement in statements):
        return Effect.CHANGE
    return Effect.QUERY if any(_SQL_QUERY.match(statement) for statement in statements) else None


def _effect_of_subcommand(program: str, args: Sequence[str]) -> Effect:
    operands = [arg for arg in args if not arg.startswith("-")]
    if program == "git" and _git_lists(operands, args):
        return Effect.QUERY
    # What follows a flag may be its value, so it counts only as one of the plainest verbs.
    verbs = [
        word
        for flag, word in list(pairwise(["", *args]))[:14]
        if not re.search(r"^-|[\s/.=]", word) and (not flag.startswith("-") or "=" in flag or word not in _ALSO_NOUNS)
    ]
    effect = effect_of_verbs([word for verb in verbs[:7] for word in _verbs_in(verb)])
    if verbs[1:] and verbs[-1] in _LISTING and verbs[-2] not in _TRANSITIVE:
        effect = Effect.QUERY
    if effect is Effect.UNKNOWN:
        # A script says what it does in its name: `create_tables.py`, `./list-users`.
        script = operands[0].rpartition("/")[2] if program in _CODE_FLAGS and operands else program
        effect = effect_of_verbs(split_words(script.rpartition(".")[0] or script))
    return effect


def _verbs_in(subcommand: str) -> list[str]:
    """`dump` prints what it is given, but `dump-autoload` writes a file."""
    words = split_words(subcommand)
    return words[1:] if words[:1] == ["dump"] and _CHANGING.intersection(words) else words


def _git_lists(operands: Sequence[str], args: Sequence[str]) -> bool:
    """`git branch -a` and `git config user.name` read; with one more operand they write."""
    if not operands or any(arg.startswith(("--unset", "--set")) for arg in args):
        return False
    most = {"branch": 1, "tag": 1, "remote": 1, "config": 2}.get(operands[0], 0)
    return len(operands) <= most or operands[0] == "merge-base" or bool({"-l", "--contains"} & set(args))
