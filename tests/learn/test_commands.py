import pytest

from hardwon.learn.commands.call import Effect
from hardwon.learn.commands.first_line import split_command
from hardwon.learn.commands.tools import read_calls
from tests.learn.learning import remedies
from tests.transcripts import failed, ran


def last_call(command, tool=None):
    return read_calls(command, tool).calls[-1]


@pytest.mark.parametrize(
    ("command", "program"),
    [
        ("cd app && sudo X=1 timeout 60 python -m pip install a 2>&1 | tail", "pip"),
        ("uv run --with rich pytest -x", "pytest"),
        ("bundle exec rake db:migrate", "rake"),
        ("bash -lc 'cd web && npx tsc -p .'", "tsc"),
        ("docker exec -u postgres db psql -c 'select 1'", "psql"),
        ("/opt/env/bin/Python3.12 job.py", "python"),
        ("cat dump.sql | mysql shop", "mysql"),
        ("sqlite3 app.db <<'SQL'\nselect 1; rm -rf x\nSQL", "sqlite3"),
        ("!pip install -q rich", "pip"),
        ("$ make -j4", "make"),
    ],
)
def test_the_program_is_found_behind_wrappers(command, program):
    assert last_call(command).program == program


@pytest.mark.parametrize(
    ("command", "effect"),
    [
        ("echo done", Effect.NONE),
        ("grep -rn Error logs", Effect.VIEW),
        ("sed -n 1,20p a.conf", Effect.VIEW),
        ("frobctl widgets list", Effect.QUERY),
        ("frobctl history --all", Effect.QUERY),
        ("frobctl apply --dry-run", Effect.QUERY),
        ("git config user.name", Effect.QUERY),
        ("psql -c 'select * from users'", Effect.QUERY),
        ("frobctl ponder", Effect.UNKNOWN),
        ("frobctl create list", Effect.CHANGE),
        ("git config user.name ci", Effect.CHANGE),
        ("psql -c 'grant select on users to app'", Effect.CHANGE),
        ("sed -i s/a/b/ a.conf", Effect.CHANGE),
        ("echo x >> .env", Effect.CHANGE),
        ("curl -X POST localhost/reload", Effect.CHANGE),
    ],
)
def test_looking_is_told_from_changing_even_for_unknown_tools(command, effect):
    assert last_call(command).effect is effect


def test_an_editors_call_is_an_edit_of_its_file():
    edit = last_call('{"file_path": "a.ini", "old_string": "x=1", "new_string": "x=2"}', "Edit").edit
    assert (edit.path, edit.before, edit.after) == ("a.ini", "x=1", "x=2")


def test_an_api_call_is_read_by_its_verb():
    assert last_call('{"id": 7}', "get_order").effect is Effect.QUERY
    assert last_call('{"id": 7}', "cancel_order").effect is Effect.CHANGE


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("git push\nfatal: no", "git push"),
        ("\ufeffgit push\r\nfatal: no", "git push"),
        ("cat > a <<EOF\nx\nEOF\nout", "cat > a <<EOF\nx\nEOF"),
        ("make \\\n  all\nout", "make \\\n  all"),
        ("Traceback (most recent call last):\n  File", ""),
        ("error: no such remote\nhint", ""),
        ("this is what the server said to us\nmore", ""),
    ],
)
def test_a_first_line_is_the_command_only_if_it_reads_as_one(text, command):
    assert split_command(text)[0] == command


def test_any_character_survives_the_parser():
    assert last_call("touch {\U000f4240 é.txt").args[-1] == "é.txt"


@pytest.mark.parametrize(
    "launcher",
    [
        "docker compose exec web",
        "docker compose -f dev.yml exec -T -e A=1 web",
        "docker-compose run --rm -u app web",
        "docker run --rm -v .:/app shop:dev",
        "podman exec -it web",
        "kubectl -n shop exec -it web-0 -c app --",
        "hatch run",
        "pdm run",
        "uv tool run",
        "mise exec python@3.12 --",
        "doppler run -c dev --",
        "bun x",
        "yarn",
        "rtk",
        "rtk proxy uv run",
    ],
)
def test_more_tests_behind_a_launcher_are_no_fix(launcher):
    call = last_call(f"{launcher} pytest a.py")
    assert (call.program, call.args) == ("pytest", ("a.py",))
    failure = failed(f"{launcher} pytest a.py", "E   RuntimeError: the cache is cold\n1 failed")
    assert remedies(failure, ran(f"{launcher} pytest a.py b.py", "2 passed")) == []


@pytest.mark.parametrize(
    ("command", "program"),
    [
        ("docker run -d --name web alpine sleep 100", "docker"),
        ("docker compose run --rm web", "docker"),
        ("pdm run test", "pdm"),
        ("hatch run lint:all", "hatch"),
        ("yarn add jest", "yarn"),
        ("pnpm install", "pnpm"),
    ],
)
def test_a_launcher_that_starts_no_other_tool_is_the_program(command, program):
    assert last_call(command).program == program
